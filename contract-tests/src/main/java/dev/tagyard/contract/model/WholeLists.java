package dev.tagyard.contract.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.model.reference.Listing;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.search.Paged;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads lists from the engine, to their ends. */
final class WholeLists {
  private static final int MOST_PAGES = 1_000;

  private WholeLists() {}

  static <Q extends Paged<Q>, T> Listing<T> walk(
      Q question, Function<Q, CompletableFuture<Page<T>>> ask) {
    List<T> items = new ArrayList<>();
    Page<T> page = ask.apply(question).join();
    Long total = page.total();
    for (int pages = 1; ; pages++) {
      if (page.asOf() != null) {
        throw new Trailing();
      }
      assertThat(page.items()).as("a page").hasSizeLessThanOrEqualTo(question.paging().limit());
      assertThat(page.total()).as("the total on page %d", pages).isEqualTo(total);
      assertThat(pages).as("the number of pages").isLessThan(MOST_PAGES);
      items.addAll(page.items());
      if (page.next() == null) {
        return new Listing<>(items, total);
      }
      page = ask.apply(question.after(page.next())).join();
    }
  }

  /** The answer, unless it says that it is as of an earlier time. */
  static <T> T current(T answer, @Nullable Instant asOf) {
    if (asOf != null) {
      throw new Trailing();
    }
    return answer;
  }

  /** On a slow store an answer may trail the clock. It is then to be asked for again. */
  static final class Trailing extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
