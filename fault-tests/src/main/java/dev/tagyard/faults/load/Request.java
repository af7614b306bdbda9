package dev.tagyard.faults.load;

import org.jspecify.annotations.Nullable;

/** A call to the API. */
record Request(String method, String path, @Nullable Object body, @Nullable String actor) {
  static Request of(String method, String path) {
    return new Request(method, path, null, null);
  }

  static String tenant(String name) {
    return "/v1/tenants/" + name;
  }

  Request with(Object json) {
    return new Request(method, path, json, actor);
  }

  Request as(String name) {
    return new Request(method, path, body, name);
  }
}
