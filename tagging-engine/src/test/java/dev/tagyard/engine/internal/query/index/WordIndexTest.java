package dev.tagyard.engine.internal.query.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.engine.internal.query.selection.RandomConditions;
import dev.tagyard.engine.internal.query.text.Typeahead;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WordIndexTest {
  private static final List<String> PIECES =
      List.of("a", "b", "c", "ab", "abc", "-", "é", "東", "한");

  @Property(seed = "1", tries = 200)
  void itVisitsEveryTagThatMatchesWithAtLeastItsMatch(@ForAll long seed) {
    var random = new Random(seed);
    var words = new WordIndex();
    List<Tag> tags =
        IntStream.range(0, 100)
            .mapToObj(
                i ->
                    Tag.labelled(
                        RandomConditions.tag(i), TagKind.CUSTOM, text(random, 12), Instant.EPOCH))
            .toList();
    IntStream.range(0, tags.size()).forEach(i -> words.add(i, tags.get(i)));
    var typed = new StringBuilder(tags.get(0).label());
    int at = random.nextInt(typed.length());
    var typeahead =
        new Typeahead(
            random.nextBoolean()
                ? text(random, 4)
                : typed
                    .replace(at, at + random.nextInt(2), random.nextBoolean() ? "" : "b")
                    .toString());
    Map<Integer, Typeahead.Match> visited = new HashMap<>();
    WordIndex.Visitor visitor =
        (number, atBest) ->
            visited.merge(
                number, atBest, (first, second) -> Collections.max(List.of(first, second)));

    words.visitStarts(typeahead.typed(), visitor);
    words.visitTypos(typeahead.typed(), visitor);

    for (int i = 0; i < tags.size(); i++) {
      assertThat(visited.getOrDefault(i, Typeahead.Match.NONE))
          .as("%s", tags.get(i).name())
          .isGreaterThanOrEqualTo(typeahead.match(tags.get(i)));
    }
  }

  private static String text(Random random, int mostPieces) {
    return random
        .ints(1 + random.nextInt(mostPieces), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }
}
