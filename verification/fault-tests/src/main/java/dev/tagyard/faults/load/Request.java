package dev.tagyard.faults.load;

import org.jspecify.annotations.Nullable;

/** A call to the API. */
record Request(
    String method,
    String path,
    @Nullable Object body,
    @Nullable String actor,
    @Nullable String key) {
  /** A body that is not JSON. */
  record File(String mediaType, String text) {
    static final String BACKUP = "application/x-ndjson";
  }

  static Request of(String method, String path) {
    return new Request(method, path, null, null, null);
  }

  static String tenant(String name) {
    return "/v1/tenants/" + name;
  }

  static String entity(String tenant, String id) {
    return tenant(tenant) + "/entities/" + Vocabulary.ENTITY_TYPE + "/" + id;
  }

  Request with(Object json) {
    return new Request(method, path, json, actor, key);
  }

  Request as(String name) {
    return new Request(method, path, body, name, key);
  }

  Request withKey(String idempotencyKey) {
    return new Request(method, path, body, actor, idempotencyKey);
  }
}
