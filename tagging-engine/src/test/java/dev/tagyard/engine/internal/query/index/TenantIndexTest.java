package dev.tagyard.engine.internal.query.index;

import static dev.tagyard.engine.internal.query.selection.RandomConditions.tag;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.domain.search.TimeRange;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.selection.RandomConditions;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.port.Bound;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The index beside a plain set of taggings, after a random history of writes and renumberings. */
class TenantIndexTest {
  private static final int TAGS = 12;
  private static final List<String> TYPES = List.of("car", "car-x", "deal");
  private static final List<String> TAGGERS = List.of("ann", "bob", "cy", "di");

  private final ActiveTaggings taggings = new ActiveTaggings();
  private final TenantIndex index = new TenantIndex(taggings);
  private final Set<TaggingKey> truth = new HashSet<>();

  @Property(seed = "1", tries = 60)
  void pagesAndCountsOfEntities(@ForAll long seed, @ForAll Order order) {
    var random = new Random(seed);
    TenantIndexTest model = after(random);
    for (int question = 0; question < 5; question++) {
      Selection selection = selection(random);
      List<EntityRef> expected =
          model.selected(selection).keySet().stream()
              .sorted(order.of(Comparator.<EntityRef>naturalOrder()))
              .toList();
      int limit = 1 + random.nextInt(40);

      assertThat(walk(from -> model.index.entities(selection, order, from, limit)))
          .isEqualTo(expected);
      assertThat(model.index.countEntities(selection)).isEqualTo(expected.size());

      EntityRef anywhere = entity(random, 1_000);
      var from = new Bound(Slice.keyOf(anywhere), true);
      assertThat(model.index.entities(selection, order, from, limit).items())
          .isEqualTo(
              expected.stream()
                  .filter(each -> order.of(EntityRef::compareTo).compare(each, anywhere) >= 0)
                  .limit(limit)
                  .toList());
    }
  }

  @Property(seed = "2", tries = 60)
  void facets(@ForAll long seed, @ForAll FacetSearch.Unit unit) {
    var random = new Random(seed);
    TenantIndexTest model = after(random);
    for (int question = 0; question < 5; question++) {
      Selection selection = selection(random);
      String prefix = List.of("", "", "t1").get(random.nextInt(3));
      Map<String, Long> counts =
          model.selected(selection).values().stream()
              .map(kept -> kept.stream().map(key -> nameOf(key.tag())))
              .flatMap(names -> unit == FacetSearch.Unit.ENTITIES ? names.distinct() : names)
              .filter(name -> name.startsWith(prefix))
              .collect(groupingBy(name -> name, TreeMap::new, counting()));
      int limit = 1 + random.nextInt(5);

      List<Ranking.Entry> ranked =
          walk(
              from -> {
                var page = new Ranking(tag -> tag.name().value().startsWith(prefix), limit, from);
                return model
                    .index
                    .facets(selection, unit, prefix, page, TagMerges.NONE)
                    .ranking()
                    .slice();
              });

      assertThat(ranked.stream().map(each -> Map.entry(each.tag().name().value(), each.count())))
          .isEqualTo(
              counts.entrySet().stream()
                  .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                  .toList());
    }
  }

  @Property(seed = "3", tries = 60)
  void countsOfTaggers(@ForAll long seed) {
    var random = new Random(seed);
    TenantIndexTest model = after(random);
    Selection any = selection(random);
    var selection =
        new Selection(
            any.condition(), any.terms(), Set.of(), any.only(), any.scope(), TimeRange.ALWAYS, 0);

    assertThat(model.index.taggers(selection, Order.ASC, null, 1).total())
        .isEqualTo(
            model.kept(selection).collect(groupingBy(TaggingKey::tagger)).values().stream()
                .filter(kept -> selection.admits(tagsOf(kept), 0))
                .count());
  }

  @Property(seed = "4", tries = 40)
  void similarEntities(@ForAll long seed) {
    var random = new Random(seed);
    TenantIndexTest model = after(random);
    Map<EntityRef, List<TaggingKey>> held =
        model.selected(Selection.of(Condition.always(), Scope.EVERYTHING));
    EntityRef subject = held.keySet().stream().sorted().findFirst().orElse(entity(random, 1));
    Set<TagId> own = tagsOf(held.getOrDefault(subject, List.of()));
    Similar question =
        Similar.to(subject).ofType(some(random, TYPES).toArray(String[]::new)).limit(15);

    assertThat(model.index.similar(question))
        .isEqualTo(
            held.keySet().stream()
                .filter(other -> !other.equals(subject) && question.types().allows(other.type()))
                .map(
                    other -> {
                      Set<TagId> theirs = tagsOf(held.get(other));
                      int shared = (int) theirs.stream().filter(own::contains).count();
                      double either = own.size() + theirs.size() - shared;
                      return new SimilarEntity(other, shared, shared / either);
                    })
                .filter(other -> other.shared() > 0)
                .sorted(SimilarEntity.BEST_FIRST)
                .limit(15)
                .toList());
  }

  @Property(seed = "5", tries = 60)
  void tagsByCountFollowRenamesAndMatchAliases(@ForAll long seed) {
    var random = new Random(seed);
    TenantIndexTest model = after(random);
    List<Tag> records = new ArrayList<>();
    for (int number = 0; number < TAGS * 3; number++) {
      // Names are swapped one tag at a time, so two briefly have the same.
      Tag record = named(tag(number), "t" + (number + 1) % (TAGS * 3));
      records.add(
          random.nextInt(4) > 0
              ? record
              : record.withAliases(List.of(TagName.of("t" + random.nextInt(3) + "-" + number))));
      model.taggings.tags().describe(tag(number), records.get(number));
    }
    String prefix = List.of("", "t1", "t2", "u").get(random.nextInt(4));
    Predicate<Tag> matches =
        tag -> tag.names().stream().anyMatch(name -> name.value().startsWith(prefix));
    int limit = 1 + random.nextInt(5);

    List<Ranking.Entry> ranked =
        walk(
            from -> {
              var page = new Ranking(matches, limit, from);
              model.index.catalog().rank(prefix, page);
              return page.slice();
            });

    assertThat(ranked)
        .isEqualTo(
            records.stream()
                .filter(matches)
                .map(tag -> new Ranking.Entry(tag, model.entitiesWith(tag.id())))
                .sorted(
                    Comparator.comparingLong(Ranking.Entry::count)
                        .reversed()
                        .thenComparing(entry -> entry.tag().name().value()))
                .toList());
  }

  @Test
  void pagesCrossFromOneBitmapContainerToTheNext() {
    int[] tagged = {3, 65_535, 65_536, 140_000};
    for (int entity = 0; entity < 150_000; entity++) {
      taggings.number("deal", Integer.toString(1_000_000 + entity));
    }
    List<EntityRef> expected =
        IntStream.of(tagged).mapToObj(n -> EntityRef.of("deal", "" + (1_000_000 + n))).toList();
    expected.forEach(entity -> taggings.add("deal", entity.id(), tag(0), "ann", 0));
    var selection = Selection.of(new Condition.Has(tag(0)), Scope.EVERYTHING);

    assertThat(walk(from -> index.entities(selection, Order.ASC, from, 1))).isEqualTo(expected);
    assertThat(walk(from -> index.entities(selection, Order.DESC, from, 1)))
        .isEqualTo(expected.stream().sorted(Comparator.reverseOrder()).toList());
  }

  @Test
  void entitiesThatComeAndGoLeaveNoMemoryBehind() {
    long empty = taggings.bytes();
    for (int entity = 0; entity < 20_000; entity++) {
      taggings.add("deal", "id" + entity, tag(entity), "user" + entity, 0);
      taggings.remove("deal", "id" + entity, tag(entity), "user" + entity);
      taggings.compactIfNeeded();
    }

    assertThat(taggings.bytes() - empty).isLessThan(40_000);
  }

  private static TenantIndexTest after(Random random) {
    var model = new TenantIndexTest();
    for (int number = 0; number < TAGS; number++) {
      TagId id = tag(number);
      model.taggings.tags().describe(id, named(id, nameOf(id)));
    }
    int entities = 1 + random.nextInt(random.nextBoolean() ? 4 : 400);
    for (int step = random.nextInt(entities * 15); step > 0; step--) {
      model.write(random, entities);
      if (random.nextInt(entities * 5) == 0) {
        model.taggings.renumber();
      }
    }
    return model;
  }

  private void write(Random random, int entities) {
    EntityRef entity = entity(random, entities);
    TagId tag = tag(random.nextInt(1 + random.nextInt(TAGS)));
    String tagger = TAGGERS.get(random.nextInt(1 + random.nextInt(TAGGERS.size())));
    var key = new TaggingKey(entity, tag, Tagger.of(tagger));
    if (random.nextInt(3) > 0) {
      truth.add(key);
      taggings.add(entity.type().value(), entity.id(), tag, tagger, 0);
    } else {
      truth.remove(key);
      taggings.remove(entity.type().value(), entity.id(), tag, tagger);
    }
  }

  private long entitiesWith(TagId tag) {
    return truth.stream()
        .filter(key -> key.tag().equals(tag))
        .map(TaggingKey::entity)
        .distinct()
        .count();
  }

  private static Tag named(TagId id, String name) {
    return Tag.labelled(id, TagKind.CUSTOM, name, Instant.EPOCH);
  }

  private Stream<TaggingKey> kept(Selection selection) {
    Scope scope = selection.scope();
    return truth.stream().filter(key -> scope.keeps(key.entity()) && scope.keeps(key.tagger()));
  }

  private Map<EntityRef, List<TaggingKey>> selected(Selection selection) {
    Map<EntityRef, List<TaggingKey>> byEntity =
        kept(selection).collect(groupingBy(TaggingKey::entity));
    byEntity
        .values()
        .removeIf(
            kept ->
                !selection.admits(
                    tagsOf(kept), (int) kept.stream().map(TaggingKey::tagger).distinct().count()));
    return byEntity;
  }

  private static Selection selection(Random random) {
    var scope =
        new Scope(
            some(random, TYPES).stream().map(EntityType::of).toList(),
            some(random, List.of("ann", "bob", "di", "nobody")).stream().map(Tagger::of).toList(),
            List.of());
    Condition condition =
        random.nextInt(5) == 0 ? Condition.always() : RandomConditions.of(random, TAGS + 1, 3);
    return new Selection(
        condition,
        Selection.of(condition, scope).terms(),
        Set.of(),
        random.nextInt(5) == 0 ? Set.of(tag(0), tag(1), tag(2)) : null,
        scope,
        TimeRange.ALWAYS,
        random.nextInt(4) == 0 ? scope.taggers().size() : 0);
  }

  private static <T> List<T> walk(Function<Bound, Slice<T>> page) {
    List<T> all = new ArrayList<>();
    Bound from = null;
    do {
      Slice<T> slice = page.apply(from);
      all.addAll(slice.items());
      from = slice.next();
    } while (from != null);
    return all;
  }

  private static EntityRef entity(Random random, int entities) {
    int number = random.nextInt(entities);
    return EntityRef.of(
        TYPES.get(number % TYPES.size()), List.of("", "\uFF5E", "😀", "").get(number % 4) + number);
  }

  private static List<String> some(Random random, List<String> values) {
    return random.nextBoolean()
        ? List.of()
        : values.stream().filter(value -> random.nextBoolean()).toList();
  }

  private static Set<TagId> tagsOf(List<TaggingKey> keys) {
    return keys.stream().map(TaggingKey::tag).collect(toSet());
  }

  private static String nameOf(TagId tag) {
    return "t" + Integer.parseInt(tag.value().substring(TagId.PREFIX.length()));
  }
}
