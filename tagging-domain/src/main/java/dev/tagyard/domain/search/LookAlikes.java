package dev.tagyard.domain.search;

import dev.tagyard.domain.catalog.CountedTag;
import java.util.List;

/** Tags whose names differ only by accents, punctuation or spacing, the most used first. */
public record LookAlikes(List<CountedTag> tags) {
  /** A larger group is cut short. */
  public static final int MAX_TAGS = 100;

  public LookAlikes {
    tags = List.copyOf(tags);
  }
}
