package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.support.DocumentKind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A webhook and a tenant whose events it receives. A system webhook has a route in each tenant.
 *
 * @param owner of the webhook: the tenant itself, or the system
 */
record DeliveryRoute(TenantId tenant, TenantId owner, String webhook) {
  /** The webhooks that take a tenant's events. */
  static Map<DeliveryRoute, Registration> allOf(TenantId tenant, Catalog catalog) {
    Map<DeliveryRoute, Registration> routes = new LinkedHashMap<>();
    Registration.allIn(catalog.settings())
        .forEach(own -> routes.put(new DeliveryRoute(tenant, tenant, own.id()), own));
    Registration.allIn(catalog.systemSettings())
        .forEach(
            shared -> routes.put(new DeliveryRoute(tenant, TenantId.SYSTEM, shared.id()), shared));
    return routes;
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

  /** An error, worded for the webhook's owner. */
  String describe(String error) {
    return owner.isSystem() ? "in tenant '" + tenant + "': " + error : error;
  }
}
