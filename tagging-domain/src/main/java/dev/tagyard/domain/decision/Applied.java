package dev.tagyard.domain.decision;

import java.util.List;

/**
 * How many of a request's taggings were changed, and how many were already as requested.
 *
 * @param createdTags the labels of the tags that an imported row made
 */
public record Applied(int changed, int unchanged, List<String> createdTags) {
  public Applied(int changed, int unchanged) {
    this(changed, unchanged, List.of());
  }

  /** Whether it was an imported row in a rule's name, which only that rule may carry out. */
  public boolean isLeftToRule() {
    return changed == 0 && unchanged == 0;
  }
}
