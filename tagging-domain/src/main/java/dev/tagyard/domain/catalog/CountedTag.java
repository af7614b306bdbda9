package dev.tagyard.domain.catalog;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A tag, with its counts in one tenant.
 *
 * @param parent null for a root
 * @param counts null in the system's own catalog, which has no taggings
 * @param pending how many of its taggings have yet to start
 * @param asOf as in {@link dev.tagyard.domain.Page#asOf}
 */
public record CountedTag(
    Tag tag,
    @Nullable TagBrief parent,
    @Nullable TagCounts counts,
    long pending,
    @Nullable Instant asOf) {}
