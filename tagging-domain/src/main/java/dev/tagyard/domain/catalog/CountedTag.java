package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Page;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A tag, with its counts in one tenant.
 *
 * @param counts null in the system's own catalog, which has no taggings
 * @param asOf as in {@link Page#asOf}
 */
public record CountedTag(Tag tag, @Nullable TagCounts counts, @Nullable Instant asOf) {}
