package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Counts each tag as the child of one parent that it is, or is below.
 *
 * @param parent an id, or a name that no tag has; null to count each tag as its root
 */
public record Rollup(@Nullable TagRef parent, TagMerges merges) {
  /** Null if the tag is not below the parent. */
  public @Nullable TagId facetOf(TagId tag, Function<TagId, @Nullable TagId> parents) {
    TagId at = merges.targetOf(tag);
    // A merge's target can be moved below its source, so the chain may have no end.
    for (int depth = 0; depth < 2 * Limits.HIERARCHY_DEPTH; depth++) {
      TagId above = parents.apply(at);
      if (above == null) {
        return parent == null ? at : null;
      }
      if (merges.targetOf(above).equals(parent)) {
        return at;
      }
      at = merges.targetOf(above);
    }
    return null;
  }
}
