package dev.tagyard.port;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a tenant stands. Every commit replaces it. A store looks only at the version and the claim.
 *
 * @param version the last commit's unique id
 * @param sequence the last event's
 * @param time the tenant's clock at the last commit
 * @param dueAt no tagging starts or ends before this; null if none ever will
 * @param tagCount how many tags the tenant stores
 * @param catalogVersion the last commit that changed a tag, so that tags can be cached
 * @param settingsVersion the last commit that changed the policy, a rule or a webhook, or that
 *     started or ended a merge
 * @param claim set by a writer that lost a race, to be given the next turn
 * @param historyAfter the events up to this sequence are not yet in their entities' histories
 */
public record Head(
    String version,
    long sequence,
    Instant time,
    @Nullable Instant dueAt,
    long tagCount,
    String catalogVersion,
    String settingsVersion,
    Phase phase,
    @Nullable String claim,
    long historyAfter) {

  /** The head of an unknown tenant. */
  public static final Head EMPTY =
      new Head("", 0, Instant.EPOCH, null, 0, "", "", Phase.OPEN, null);

  /** Whether a tenant serves callers. */
  public enum Phase {
    OPEN,
    RESTORING,
    ERASING
  }

  /** A head as format 1 stored it, when no event was in a history. */
  public Head(
      String version,
      long sequence,
      Instant time,
      @Nullable Instant dueAt,
      long tagCount,
      String catalogVersion,
      String settingsVersion,
      Phase phase,
      @Nullable String claim) {
    this(
        version,
        sequence,
        time,
        dueAt,
        tagCount,
        catalogVersion,
        settingsVersion,
        phase,
        claim,
        sequence);
  }

  public boolean isEmpty() {
    return version.isEmpty();
  }

  public Head withClaim(@Nullable String newClaim) {
    return new Head(
        version,
        sequence,
        time,
        dueAt,
        tagCount,
        catalogVersion,
        settingsVersion,
        phase,
        newClaim,
        historyAfter);
  }
}
