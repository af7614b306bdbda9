package dev.tagyard.app.api;

import dev.tagyard.api.SystemApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.Route;
import dev.tagyard.engine.Tagyard;
import javax.inject.Inject;

/** Finds the part of the engine that a call is for, acting as the call's actor. */
public final class Owners {
  private final Tagyard tagyard;

  @Inject
  Owners(Tagyard tagyard) {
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
