package dev.tagyard.port;

import dev.tagyard.domain.TenantId;
import java.time.Instant;

/**
 * A note that a tenant may have background work to do. It is written before the commit that makes
 * the work, so it can be wrong only by being early.
 *
 * @param task the kind of work: 1-32 of {@code a-z -}
 * @param token unique to each marking, so that a hint is postponed only by a node that has seen it
 */
public record DueHint(TenantId tenant, String task, Instant at, String token) {}
