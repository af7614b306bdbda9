package dev.tagyard.domain.tagging;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.entity.EntityRef;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One row of a file of taggings. It is applied as a request would be, except that it may be dated,
 * and may have ended already if it is to be kept. A rule may be its tagger if it changes nothing.
 *
 * @param appliedAt dates a new tagging; null for now
 */
@Internal
public record ImportRow(EntityRef entity, Apply apply, @Nullable Instant appliedAt) {}
