package dev.tagyard.engine.internal.query.index;

import static dev.tagyard.engine.internal.query.selection.RandomConditions.tag;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.engine.internal.query.selection.Ranking;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which tags a ranking has to look at. */
class TagTableTest {
  private final ActiveTaggings taggings = new ActiveTaggings();

  @Test
  void aFirstPageByCountLooksAtOnlyTheFirstNamesOfATie() {
    for (int number = 5_000; number > 0; number--) {
      describe(number, "t" + number);
      taggings.add("deal", "1", tag(number), "ann", 0);
    }
    var page = new Ranking(tag -> true, 2, null);
    List<String> visited = new ArrayList<>();

    taggings
        .tags()
        .visit(
            "t4",
            page::hasRoomFor,
            tag -> {
              tag.offerTo(page, tag.size());
              return visited.add(tag.record().name().value());
            });

    assertThat(visited).containsExactly("t4", "t40", "t400");
  }

  @Test
  void aPrefixLooksOnceAtEachTagThatItMatchesAndAtNoOther() {
    for (int number = 1; number <= 500; number++) {
      describe(number, "t" + number, "old" + number);
    }
    describe(1, "t1", "new-a", "new-b");
    describe(2, "new-c", "new-d");

    assertThat(namesVisitedFor("new")).containsExactlyInAnyOrder("t1", "new-c");
    assertThat(namesVisitedFor("old50")).containsExactlyInAnyOrder("t50", "t500");

    taggings.tags().describe(tag(1), null);
    describe(50, "t50");
    assertThat(namesVisitedFor("new")).containsExactly("new-c");
    assertThat(namesVisitedFor("old50")).containsExactly("t500");
  }

  private void describe(int number, String name, String... aliases) {
    Tag record =
        Tag.labelled(tag(number), TagKind.CUSTOM, name, Instant.EPOCH)
            .withAliases(Stream.of(aliases).map(TagName::of).toList());
    taggings.tags().describe(tag(number), record);
  }

  private List<String> namesVisitedFor(String prefix) {
    List<String> names = new ArrayList<>();
    taggings
        .tags()
        .visit(prefix, (size, name) -> true, tag -> names.add(tag.record().name().value()));
    return names;
  }
}
