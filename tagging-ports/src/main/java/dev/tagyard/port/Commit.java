package dev.tagyard.port;

import dev.tagyard.domain.TenantId;
import java.util.List;

/**
 * The repository's one write.
 *
 * @param base the head on which it was decided
 * @param next the head that replaces it, with a new version and no claim
 * @param events numbered on from {@code base}, up to {@code next}. With none, a restore may still
 *     raise the sequence, and then trims up to it.
 */
public record Commit(
    TenantId tenant, Head base, Head next, Changes changes, List<Envelope> events) {
  /** Every key that it changes, each once. They are worked out afresh on each call. */
  public List<Write> writes() {
    return changes.writes();
  }
}
