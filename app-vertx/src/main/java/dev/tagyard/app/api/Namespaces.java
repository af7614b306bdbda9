package dev.tagyard.app.api;

import dev.tagyard.api.SystemApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.Route;
import dev.tagyard.engine.Tagyard;
import javax.inject.Inject;

/** Resolves a call's tenant, or the system, acting as the call's actor. */
public final class Namespaces {
  private final Tagyard tagyard;

  @Inject
  Namespaces(Tagyard tagyard) {
    this.tagyard = tagyard;
  }

  /** For a route under {@link Route#TENANT}. */
  public TenantApi tenant(Call call) {
    return tagyard.tenant(call.path("tenant")).as(call.actor());
  }

  /** For a route under {@link Route#SYSTEM}. */
  public SystemApi system(Call call) {
    return tagyard.system().as(call.actor());
  }
}
