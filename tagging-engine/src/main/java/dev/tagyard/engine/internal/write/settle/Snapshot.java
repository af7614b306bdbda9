package dev.tagyard.engine.internal.write.settle;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.port.Head;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A tenant's head and catalog, as a read found them.
 *
 * @param asOf null if it reflects the clock; otherwise the time up to which it does
 */
public record Snapshot(TenantId tenant, Head head, @Nullable Instant asOf, Catalog catalog) {

  /** Whether it found this head, and nothing was due. */
  public boolean isSettledAt(Head other) {
    return asOf == null && head.version().equals(other.version());
  }
}
