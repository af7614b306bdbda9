package dev.tagyard.api;

/**
 * What all tenants share. A change here reaches other nodes within a second.
 *
 * <p>Every tenant sees these tags, which can be archived but not deleted or merged. These rules
 * name only system tags, and run in every tenant before its own. These webhooks receive every
 * tenant's events, in order within each tenant. These jobs run system rules and erase tenants.
 */
public interface SystemApi extends NamespaceApi {
  /** The same, with this caller as the actor of its events. */
  SystemApi as(String caller);

  /** As {@link TenantApi#withIdempotencyKey}. */
  SystemApi withIdempotencyKey(String key);
}
