package dev.tagyard.contract.model;

import dev.tagyard.contract.model.reference.Model;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.tagging.Tagging;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Random values from a small set, so that calls keep meeting each other. The texts include some
 * that sort differently as UTF-8 and as UTF-16, and some that begin with others.
 */
final class RandomValues {
  static final List<String> TYPES = List.of("deal", "deal.x", "car");
  static final List<String> PEOPLE = List.of("ann", "Bob", "anne", "\uFF5E", "\uD83D\uDE00");
  static final List<String> RULES = List.of("a", "b", "b-2", "c", "d", "e");

  private static final List<String> IDS = List.of("1", "10", "\uFF5E", "\uD83D\uDE00:1");
  private static final List<String> NAMES =
      List.of(
          "hot",
          "Hot Lead",
          "HOT-lead",
          "warm",
          "won",
          "Straße",
          "STRASSE",
          "c++",
          "c",
          "a:b",
          "a:2",
          "a:10",
          "hotlead",
          "not",
          "\uFFFD",
          "\uD83D\uDD25",
          "vip",
          "vip 2");

  private final Random random;
  private final Model model;

  RandomValues(long seed, Model model) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.model = model;
  }

  Model model() {
    return model;
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <E extends Enum<E>> E oneOf(Class<E> type) {
    return oneOf(List.of(type.getEnumConstants()));
  }

  /** From one to {@code most}. */
  <T> List<T> some(int most, Supplier<T> each) {
    return Stream.generate(each).limit(between(1, most)).toList();
  }

  /** The value, changed one time in so many. */
  <T> T perhaps(int times, T value, UnaryOperator<T> change) {
    return oneIn(times) ? change.apply(value) : value;
  }

  /** Given one time in so many, and then sometimes as null. */
  <T> Field<T> field(int times, Supplier<T> value) {
    return oneIn(times) ? Field.of(oneIn(4) ? null : value.get()) : Field.absent();
  }

  /** A few entities get most of the attention. */
  EntityRef entity() {
    return oneIn(2)
        ? EntityRef.of("deal", oneOf(IDS.subList(0, 2)))
        : EntityRef.of(oneOf(TYPES), oneOf(IDS));
  }

  EntityTypes types() {
    return EntityTypes.of(oneIn(3) ? List.of() : some(3, () -> oneOf(TYPES)));
  }

  String person() {
    return oneIn(2) ? "ann" : oneOf(PEOPLE);
  }

  /** A person, or a rule. */
  String tagger() {
    return oneIn(6) ? "rule:" + oneOf(RULES) : person();
  }

  /** A name that may or may not be taken. */
  String name() {
    return oneOf(NAMES);
  }

  /** Mostly a tag that exists, by its name, an alias or its id. */
  String tag() {
    List<Tag> tags = tags();
    if (tags.size() < 4 || oneIn(6)) {
      return oneIn(12) ? "tag_01HV16H8QQHFTCKEM812V5DVD2" : name();
    }
    List<String> ruled =
        model.lookups().rules().stream().flatMap(rule -> rule.tags().stream()).toList();
    if (!ruled.isEmpty() && oneIn(3)) {
      return oneOf(ruled);
    }
    Tag tag = oneOf(tags);
    return oneIn(8) ? tag.id().value() : oneOf(tag.names()).value();
  }

  /** Mostly a tag that has children. */
  String parent() {
    List<TagId> parents = tags().stream().map(Tag::parent).filter(Objects::nonNull).toList();
    return parents.isEmpty() || oneIn(4) ? tag() : oneOf(parents).value();
  }

  /** A query, nested up to a depth, whose names come from {@code tags}. */
  String query(int depth, Supplier<String> tags) {
    return switch (depth == 0 ? 0 : between(0, 5)) {
      case 0 -> term(tags);
      case 1 -> "NOT " + query(depth - 1, tags);
      case 2 -> "(" + query(depth - 1, tags) + ") and NOT (" + query(depth - 1, tags) + ")";
      case 3 -> query(depth - 1, tags) + " AND " + query(depth - 1, tags);
      default -> query(depth - 1, tags) + " OR " + query(depth - 1, tags);
    };
  }

  private String term(Supplier<String> tags) {
    if (oneIn(4)) {
      return oneOf(
          List.of(
              "*",
              "hot*",
              "*O*",
              "a:*",
              "*2",
              "a >= 2",
              "a<10",
              "a > 2.5",
              "group(HEAT)",
              "group(size)"));
    }
    return (oneIn(6) ? "only(\"%s\")" : "\"%s\"").formatted(tags.get());
  }

  /** The model's tags, in an order that their ids do not decide: those differ from run to run. */
  List<Tag> tags() {
    return model.lookups().tags().stream().sorted(Comparator.comparing(Tag::kind)).toList();
  }

  /** Its taggings, likewise. */
  List<Tagging> taggings() {
    List<TagId> ids = tags().stream().map(Tag::id).toList();
    return model.lookups().taggings().stream()
        .sorted(Comparator.comparing(it -> ids.indexOf(it.tag())))
        .toList();
  }

  /** A tagging that exists, two times in three. */
  Optional<Tagging> tagging() {
    List<Tagging> taggings = taggings();
    return taggings.isEmpty() || oneIn(3) ? Optional.empty() : Optional.of(oneOf(taggings));
  }

  /** Whole hours, so that starts, ends and calls often fall on one instant. */
  Duration hours() {
    return Duration.ofHours(between(1, 3));
  }

  Span span() {
    return Span.of(hours());
  }

  /** A whole hour that is near, and may have passed. */
  Instant time() {
    return model.now().truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(between(-1, 4)));
  }
}
