package dev.tagyard.engine.file;

import dev.tagyard.domain.TenantId;

/** Receives the progress of long work, on the thread that does it. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (tenant, records) -> {};

  /** This many more of the tenant's records have been read. */
  void advanced(TenantId tenant, int records);
}
