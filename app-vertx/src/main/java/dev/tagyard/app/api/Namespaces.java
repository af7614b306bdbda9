package dev.tagyard.app.api;

import dev.tagyard.api.SystemApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.Route;
import dev.tagyard.engine.Tagyard;
import javax.inject.Inject;

/**
 * Resolves a call's tenant, or the system, acting as the call's actor. An idempotency key belongs
 * to the caller, whichever actor it names.
 */
public final class Namespaces {
  private final Tagyard tagyard;

  @Inject
  Namespaces(Tagyard tagyard) {
    this.tagyard = tagyard;
  }

  /** For a route under {@link Route#TENANT}. */
  public TenantApi tenant(Call call) {
    TenantApi tenant = tagyard.tenant(call.path("tenant")).as(call.caller().name());
    return call.idempotencyKey().map(tenant::withIdempotencyKey).orElse(tenant).as(call.actor());
  }

  /** For a route under {@link Route#SYSTEM}. */
  public SystemApi system(Call call) {
    SystemApi system = tagyard.system().as(call.caller().name());
    return call.idempotencyKey().map(system::withIdempotencyKey).orElse(system).as(call.actor());
  }
}
