package dev.tagyard.engine.internal.query.scan;

import static dev.tagyard.engine.internal.query.selection.RandomConditions.tag;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.engine.internal.query.selection.RandomConditions;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LeapfrogMergeTest {
  private static final int TAGS = 5;
  private static final List<String> TYPES = List.of("car", "deal", "doc");
  private static final long AMPLE = Long.MAX_VALUE;

  private final ScanList scans = new ScanList();

  @Property(seed = "1", tries = 150)
  void aWalkGivesWhatBruteForceDoesWhateverThePageSizeAndBudget(
      @ForAll long seed, @ForAll Order order) {
    var random = new Random(seed);
    var store = new ScanList();
    NavigableMap<EntityRef, Set<TagId>> held = fill(store, random);
    Condition condition = RandomConditions.of(random, TAGS + 1, 3);
    List<String> types = TYPES.stream().filter(type -> random.nextInt(3) > 0).toList();
    KeyOrder keyOrder = KeyOrder.of(order, Keyspace.Part.TYPE, Keyspace.Part.ID);
    Supplier<Source> source =
        () ->
            Source.all(
                keyOrder,
                List.of(
                    sourceOf(keyOrder, condition),
                    keyOrder.listed(types.stream().map(List::of).toList())));
    long budget = random.nextBoolean() ? AMPLE : 1 + random.nextInt(200);
    int limit = 1 + random.nextInt(80);

    List<EntityRef> walked = new ArrayList<>();
    Bound from = null;
    do {
      Slice<EntityRef> slice =
          walk(new LeapfrogMerge(keyOrder, source.get(), from, store.reader(budget)))
              .page(limit, Slice::keyOf)
              .join();
      walked.addAll(slice.items());
      from = slice.next();
    } while (from != null);

    List<EntityRef> expected =
        (order == Order.ASC ? held : held.descendingMap())
            .entrySet().stream()
                .filter(entity -> types.contains(entity.getKey().type().value()))
                .filter(
                    entity ->
                        condition.holds(
                            term -> entity.getValue().contains(((Condition.Has) term).tag())))
                .map(Map.Entry::getKey)
                .toList();
    assertThat(walked).isEqualTo(expected);
    assertThat(
            walk(new LeapfrogMerge(keyOrder, source.get(), null, store.reader(AMPLE)))
                .count()
                .thenCompose(StoreResult::orRefuse)
                .join())
        .isEqualTo(expected.size());
  }

  @Test
  void aRareTagLeapsOverACommonOne() {
    tagEvery(1, 0, 10_000);
    tagEvery(2_000, 1, 10_000);

    assertThat(count(new Condition.And(List.of(has(0), has(1))), AMPLE).join()).isEqualTo(5);
    assertThat(scans.keysRead()).isLessThan(1_500);
  }

  @Test
  void aTagThatIsNamedOftenIsReadOnce() {
    tagEvery(1, 0, 1_000);

    assertThat(count(new Condition.Or(Collections.nCopies(50, has(0))), AMPLE).join())
        .isEqualTo(1_000);
    assertThat(scans.keysRead()).isEqualTo(1_000);
  }

  @Test
  void theManyTaggersOfOneEntityAreLeaptOver() {
    for (int tagger = 0; tagger < 5_000; tagger++) {
      scans.add(Keyspace.ENTITIES_OF_TAG, tag(0).value(), "deal", "1", "user" + tagger);
    }

    assertThat(count(has(0), AMPLE).join()).isEqualTo(1);
    assertThat(scans.keysRead()).isLessThan(1_000);
  }

  @Test
  void aCountPastTheBudgetIsAResultThatNamesIt() {
    tagEvery(1, 0, 5_000);

    assertThat(tryCount(has(0), 700).join())
        .isInstanceOfSatisfying(
            StoreResult.OverBudget.class,
            over -> {
              assertThat(over.refusal().code()).isEqualTo(Code.OVERLOADED);
              assertThat(over.refusal()).hasMessageContaining("work budget of 700");
            });
  }

  private CompletableFuture<Long> count(Condition condition, long budget) {
    return tryCount(condition, budget).thenCompose(StoreResult::orRefuse);
  }

  private CompletableFuture<StoreResult<Long>> tryCount(Condition condition, long budget) {
    KeyOrder keyOrder = KeyOrder.of(Order.ASC, Keyspace.Part.TYPE, Keyspace.Part.ID);
    return walk(new LeapfrogMerge(
            keyOrder, sourceOf(keyOrder, condition), null, scans.reader(budget)))
        .count();
  }

  private void tagEvery(int step, int tag, int entities) {
    for (int entity = 0; entity < entities; entity += step) {
      scans.add(
          Keyspace.ENTITIES_OF_TAG, tag(tag).value(), "deal", "%05d".formatted(entity), "ann");
    }
  }

  private static NavigableMap<EntityRef, Set<TagId>> fill(ScanList store, Random random) {
    NavigableMap<EntityRef, Set<TagId>> held = new TreeMap<>();
    for (int number = random.nextInt(300); number > 0; number--) {
      String type = TYPES.get(random.nextInt(TYPES.size()));
      String id = List.of("", "\uFF5E", "😀").get(random.nextInt(3)) + number;
      for (int tag = 0; tag < TAGS; tag++) {
        int taggers =
            random.nextInt(1 << tag) > 0 ? 0 : random.nextInt(50) == 0 ? 70 : random.nextInt(3);
        for (int tagger = 0; tagger < taggers; tagger++) {
          store.add(Keyspace.ENTITIES_OF_TAG, tag(tag).value(), type, id, "user" + tagger);
          held.computeIfAbsent(EntityRef.of(type, id), unused -> new HashSet<>()).add(tag(tag));
        }
      }
    }
    held.keySet()
        .forEach(each -> store.add(Keyspace.TAGGED_ENTITIES, each.type().value(), each.id()));
    return held;
  }

  private static Source sourceOf(KeyOrder keyOrder, Condition condition) {
    Source source =
        Source.satisfying(
            keyOrder,
            condition,
            term ->
                keyOrder.scan(
                    Range.of(Keyspace.ENTITIES_OF_TAG, ((Condition.Has) term).tag().toString())));
    return condition.holds(tag -> false)
        ? Source.all(keyOrder, List.of(source, keyOrder.scan(Range.of(Keyspace.TAGGED_ENTITIES))))
        : source;
  }

  private static Walk<EntityRef> walk(LeapfrogMerge merge) {
    return Walk.mapping(merge, member -> EntityRef.of(member.get(0), member.get(1)));
  }

  private static Condition has(int tag) {
    return new Condition.Has(tag(tag));
  }
}
