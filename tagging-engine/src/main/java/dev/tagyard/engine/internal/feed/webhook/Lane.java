package dev.tagyard.engine.internal.feed.webhook;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.support.DocumentKind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One webhook's way through one tenant's log.
 *
 * @param owner the tenant itself, or the system
 */
record Lane(TenantId tenant, TenantId owner, String webhook) {
  /** The webhooks that take a tenant's events. */
  static Map<Lane, Registration> allOf(TenantId tenant, Catalog catalog) {
    Map<Lane, Registration> lanes = new LinkedHashMap<>();
    Registration.allIn(catalog.settings())
        .forEach(own -> lanes.put(new Lane(tenant, tenant, own.id()), own));
    Registration.allIn(catalog.systemSettings())
        .forEach(shared -> lanes.put(new Lane(tenant, TenantId.SYSTEM, shared.id()), shared));
    return lanes;
  }

  static boolean anyIn(Catalog catalog) {
    return !catalog.settings().documents(DocumentKind.WEBHOOK).isEmpty()
        || !catalog.systemSettings().documents(DocumentKind.WEBHOOK).isEmpty();
  }

  /** Empty if the webhook has been deleted. */
  Optional<Registration> registration(Catalog catalog) {
    return Registration.in(
        owner.isSystem() ? catalog.systemSettings() : catalog.settings(), webhook);
  }

  /** An error as the webhook's owner is to read it. */
  String describe(String error) {
    return owner.isSystem() ? "in tenant '" + tenant + "': " + error : error;
  }
}
