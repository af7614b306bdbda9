package dev.tagyard.engine.file;

import dev.tagyard.domain.TenantId;

/**
 * What a copy did with one tenant.
 *
 * @param detail for a person: how much was copied, or why nothing was
 */
public record TenantCopy(TenantId tenant, Outcome outcome, String detail) {
  /** How it ended. */
  public enum Outcome {
    COPIED,
    /** The target already holds an equal tenant. */
    PRESENT,
    /** The source is erasing it, or no longer has it. */
    SKIPPED,
    /** The target does not hold it as the source does. */
    FAILED
  }
}
