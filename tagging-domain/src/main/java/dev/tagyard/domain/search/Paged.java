package dev.tagyard.domain.search;

import dev.tagyard.domain.Page;
import org.jspecify.annotations.Nullable;

/**
 * A question that is answered a page at a time. Each method returns a copy.
 *
 * @param <Q> the question
 */
public interface Paged<Q> {
  Paging paging();

  Q paging(Paging paging);

  /** At most this many items a page: 1 to 1,000, and 100 if not set. */
  default Q limit(int limit) {
    return paging(new Paging(limit, paging().cursor()));
  }

  /** The page after the one whose {@link Page#next} this is, or the first if it is null. */
  default Q after(@Nullable String cursor) {
    return paging(new Paging(paging().limit(), cursor));
  }
}
