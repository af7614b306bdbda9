package dev.tagyard.engine.internal.query;

import static dev.tagyard.engine.internal.query.selection.RandomConditions.tag;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.internal.query.selection.Selection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaggerMergeTest {
  private static final Selection ONCE = Selection.of(new Condition.Has(tag(0)), Scope.EVERYTHING);
  private static final Selection REPEATED =
      Selection.of(new Condition.Or(nCopies(200, ONCE.condition())), Scope.EVERYTHING);

  @Test
  void aRepeatedNameIsNotMergedOverManyEntities() {
    assertThat(TaggerMerge.isWorthwhile(crowded(200), ONCE, 100)).isTrue();
    assertThat(TaggerMerge.isWorthwhile(crowded(1), REPEATED, 100)).isTrue();
    assertThat(TaggerMerge.isWorthwhile(crowded(200), REPEATED, 100)).isFalse();
  }

  private static List<EntitySummary> crowded(int entities) {
    var tallies = Map.of(tag(0), new Tally(1_000, 1_000));
    return IntStream.range(0, entities)
        .mapToObj(id -> EntityRef.of("deal", Integer.toString(id)))
        .map(entity -> new EntitySummary(entity, tallies, null, Set.of(), null, null, null))
        .toList();
  }
}
