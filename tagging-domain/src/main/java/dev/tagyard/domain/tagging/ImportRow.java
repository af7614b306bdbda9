package dev.tagyard.domain.tagging;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.entity.EntityRef;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One row of an import. It is applied like a request, with three differences: it may set its
 * applied time, it may have ended already if it is kept after its end, and its tagger may be a rule
 * of the tenant's, in which case it changes nothing.
 *
 * @param appliedAt dates a new tagging; null for now
 */
@Internal
public record ImportRow(EntityRef entity, Apply apply, @Nullable Instant appliedAt) {}
