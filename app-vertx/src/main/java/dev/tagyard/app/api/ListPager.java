package dev.tagyard.app.api;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.search.Paging;
import java.util.List;
import java.util.function.Function;

/**
 * Pages a list that is short enough to be read whole, so that it behaves like every other list.
 *
 * @param name of the list, to which its cursors are bound
 */
record ListPager(String name, Paging paging) {
  /** The page of {@code all}, which is in the order of a {@code key} that is safe in a URL. */
  public <T> Page<T> of(List<T> all, Function<T, String> key) {
    String prefix = name + ".";
    String cursor = requireNonNullElse(paging.cursor(), prefix);
    if (!cursor.startsWith(prefix)) {
      throw Code.INVALID_CURSOR.refusal(
          "cursor %s is not from this list; pass the next of one of its pages", Text.quote(cursor));
    }
    List<T> rest =
        all.stream().filter(item -> Text.compare(prefix + key.apply(item), cursor) > 0).toList();
    if (rest.size() <= paging.limit()) {
      return new Page<>(rest, null, null, null);
    }
    List<T> items = rest.subList(0, paging.limit());
    return new Page<>(items, prefix + key.apply(items.get(items.size() - 1)), null, null);
  }
}
