package dev.tagyard.redis;

import dev.tagyard.domain.TenantId;
import java.util.List;

/** The names of the keys that all tenants share. They have one hash tag, which no tenant can. */
record Keys(String prefix) {
  TenantKeys of(TenantId tenant) {
    return new TenantKeys(prefix + ":{" + tenant + "}:");
  }

  String format() {
    return shared("format");
  }

  String tenants() {
    return shared("tenant-list");
  }

  /** The token under which each tenant was last listed. */
  String tenantTokens() {
    return shared("tenant-tokens");
  }

  /** The hints' times, and their tokens. */
  List<String> hints() {
    return List.of(shared("hints"), shared("hint-tokens"));
  }

  /** The channel of wake-ups. */
  String growth() {
    return prefix + ":growth";
  }

  String shared(String name) {
    return prefix + ":{_all}:" + name;
  }
}
