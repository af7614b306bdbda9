package dev.tagyard.engine.file;

import dev.tagyard.domain.TenantId;
import java.util.List;

/**
 * What a check found in one tenant.
 *
 * @param differences each names a stored figure or index entry that disagrees with the records; at
 *     most {@value #MAX_DIFFERENCES}
 */
public record TenantCheck(TenantId tenant, Outcome outcome, List<String> differences) {
  public static final int MAX_DIFFERENCES = 100;

  public TenantCheck {
    differences = List.copyOf(differences);
  }

  /** How it ended. */
  public enum Outcome {
    CLEAN,
    DIFFERENT,
    /** It was not checked: it changed faster than it could be read, or was replaced meanwhile. */
    BUSY,
    /** It is being erased. */
    SKIPPED
  }
}
