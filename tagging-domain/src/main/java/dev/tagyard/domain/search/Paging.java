package dev.tagyard.domain.search;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Page;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list is wanted.
 *
 * @param cursor the {@link Page#next} of the page before, or null for the first
 */
public record Paging(int limit, @Nullable String cursor) {
  public static final Paging FIRST = new Paging(Limits.DEFAULT_PAGE_ITEMS, null);

  public Paging {
    Limits.requirePageSize(limit);
  }
}
