package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.catalog.Settings;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.webhook.Webhook;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A destination and a tenant whose events it receives. A system webhook or a sink has a route in
 * each tenant.
 *
 * @param owner of the destination: the tenant itself, or the system
 * @param id the destination's
 */
record DeliveryRoute(TenantId tenant, TenantId owner, String id) {
  /** The destinations that take a tenant's events. */
  static Map<DeliveryRoute, Destination> allOf(TenantId tenant, Catalog catalog) {
    Map<DeliveryRoute, Destination> routes = new LinkedHashMap<>();
    add(routes, tenant, tenant, Registration.allIn(catalog.settings()));
    add(routes, tenant, TenantId.SYSTEM, Registration.allIn(catalog.systemSettings()));
    add(routes, tenant, TenantId.SYSTEM, SinkRegistration.allIn(catalog.systemSettings()));
    return routes;
  }

  static boolean anyIn(Catalog catalog) {
    return !catalog.settings().documents(DocumentKind.WEBHOOK).isEmpty()
        || !catalog.systemSettings().documents(DocumentKind.WEBHOOK).isEmpty()
        || !catalog.systemSettings().documents(DocumentKind.SINK).isEmpty();
  }

  static boolean isWebhook(String id) {
    return id.startsWith(Webhook.ID_PREFIX);
  }

  /** Empty if it has been deleted. */
  Optional<? extends Destination> destination(Catalog catalog) {
    Settings settings = owner.isSystem() ? catalog.systemSettings() : catalog.settings();
    return isWebhook(id) ? Registration.in(settings, id) : SinkRegistration.in(settings, id);
  }

  /** An error, worded for the destination's owner. */
  String describe(String error) {
    return owner.isSystem() ? "in tenant '" + tenant + "': " + error : error;
  }

  @Override
  public String toString() {
    return (isWebhook(id) ? "webhook " : "sink ") + id + " of tenant " + tenant;
  }

  private static void add(
      Map<DeliveryRoute, Destination> routes,
      TenantId tenant,
      TenantId owner,
      List<? extends Destination> destinations) {
    destinations.forEach(each -> routes.put(new DeliveryRoute(tenant, owner, each.id()), each));
  }
}
