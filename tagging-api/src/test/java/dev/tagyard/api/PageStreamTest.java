package dev.tagyard.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.search.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PageStreamTest {
  private final List<String> cursors = new ArrayList<>();

  @Test
  void itPassesOverAnEmptyPageAndReadsNoMoreThanItNeeds() {
    assertThat(PageStream.of(this::list, Search.everything()).limit(3).toList())
        .containsExactly(1, 2, 3);
    assertThat(cursors).containsExactly("first", "empty", "third");
  }

  @Test
  void aFailedPageThrowsItsRefusal() {
    assertThatThrownBy(() -> PageStream.of(this::list, Search.everything()).toList())
        .isInstanceOf(Refusal.class)
        .hasMessage("busy");
  }

  private CompletableFuture<Page<Integer>> list(Search search) {
    String cursor = requireNonNullElse(search.paging().cursor(), "first");
    cursors.add(cursor);
    return switch (cursor) {
      case "first" -> completedFuture(new Page<>(List.of(1, 2), "empty", null, null));
      case "empty" -> completedFuture(new Page<>(List.of(), "third", null, null));
      case "third" -> completedFuture(new Page<>(List.of(3), "failing", null, null));
      default -> failedFuture(Code.OVERLOADED.refusal("busy"));
    };
  }
}
