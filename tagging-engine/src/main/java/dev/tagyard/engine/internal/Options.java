package dev.tagyard.engine.internal;

import dev.tagyard.domain.catalog.TenantPolicy;
import java.time.Clock;

/** What the builder collects, with its defaults. */
public final class Options {
  public Clock clock = Clock.systemUTC();
  public TenantPolicy defaultPolicy = TenantPolicy.DEFAULT;
  public boolean background = true;
}
