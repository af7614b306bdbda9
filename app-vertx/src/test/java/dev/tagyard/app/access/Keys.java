package dev.tagyard.app.access;

import dev.tagyard.app.testing.Api;

/** The API keys of a test's server. The key of {@code ann} is {@code secret-ann}. */
public final class Keys {
  private Keys() {}

  public static String entry(String name, String role, String tenants) {
    return "{name: %s, sha256: '%s', role: %s, tenants: [%s]}"
        .formatted(name, ApiKeys.digest("secret-" + name), role, tenants);
  }

  public static Api as(String name, Api api) {
    return bearing("secret-" + name, api);
  }

  static Api bearing(String credentials, Api api) {
    return api.with("Authorization", "Bearer " + credentials);
  }
}
