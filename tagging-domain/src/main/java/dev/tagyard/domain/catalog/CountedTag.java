package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Page;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A tag, with how much of it is active in one tenant.
 *
 * @param counts null where there is no tenant to count in: in the system's own catalog
 * @param asOf as in {@link Page#asOf}
 */
public record CountedTag(Tag tag, @Nullable TagCounts counts, @Nullable Instant asOf) {}
