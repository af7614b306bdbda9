package dev.tagyard.domain.rule;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Condition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A cycle of {@linkplain Rule#isImplication implications} and rules with a query, each of which
 * depends on the tag of the one before, on some entity type. Conditions and causes are ignored,
 * since they could all be met.
 *
 * @param rules the first depends on the last's tag
 */
@Internal
public record RuleCycle(List<LiveRule> rules) {
  /** Whether a rule's query has a term that stands for a tag. */
  public interface QueryTest extends BiPredicate<Condition, TagId> {}

  /** Cycles among these rules, enough to name every rule that is in one. */
  public static List<RuleCycle> among(List<LiveRule> rules, QueryTest mentions) {
    List<RuleCycle> cycles = new ArrayList<>();
    Set<LiveRule> named = new HashSet<>();
    for (LiveRule rule : rules) {
      if (!named.contains(rule)) {
        through(rule, rules, mentions)
            .ifPresent(
                cycle -> {
                  cycles.add(cycle);
                  named.addAll(cycle.rules());
                });
      }
    }
    return cycles;
  }

  /** Finds a cycle through {@code first}, which replaces any of these rules that has its name. */
  public static Optional<RuleCycle> through(
      LiveRule first, List<LiveRule> rules, QueryTest mentions) {
    if (!dependsOnTags(first)) {
      return Optional.empty();
    }
    List<LiveRule> others =
        rules.stream()
            .filter(RuleCycle::dependsOnTags)
            .filter(live -> !live.qualifiedName().equals(first.qualifiedName()))
            .toList();
    Map<TagId, List<LiveRule>> known = new HashMap<>();
    Function<TagId, List<LiveRule>> dependents =
        tag ->
            known.computeIfAbsent(
                tag,
                unused ->
                    Stream.concat(Stream.of(first), others.stream())
                        .filter(live -> dependsOn(live, tag, mentions))
                        .toList());
    // Most rules close no cycle whatever the types, and one search shows that.
    return shortest(first, dependents, live -> true)
        .flatMap(
            unused ->
                byEntityType(first, others)
                    .flatMap(runs -> shortest(first, dependents, runs).stream())
                    .findFirst());
  }

  /** A rule, and those that depend on its tag, directly or through others. */
  public static List<LiveRule> withDependents(
      LiveRule first, List<LiveRule> rules, QueryTest mentions) {
    List<LiveRule> found = new ArrayList<>(List.of(first));
    Set<String> names = new HashSet<>(Set.of(first.qualifiedName()));
    for (int i = 0; i < found.size(); i++) {
      TagId tag = tagOf(found.get(i));
      rules.stream()
          .filter(live -> dependsOn(live, tag, mentions) && names.add(live.qualifiedName()))
          .forEachOrdered(found::add);
    }
    return found;
  }

  /** The tag that each rule depends on. */
  public List<TagId> tags() {
    List<TagId> tags = new ArrayList<>(rules.stream().map(RuleCycle::tagOf).toList());
    Collections.rotate(tags, 1);
    return tags;
  }

  /** Such as {@code a -> b -> a (rules 'one', 'two')}. */
  public String describe(Function<TagId, ?> names) {
    return Stream.concat(tags().stream(), tags().stream().limit(1))
            .map(tag -> String.valueOf(names.apply(tag)))
            .collect(joining(" -> "))
        + rules.stream().map(LiveRule::qualifiedName).collect(joining("', '", " (rules '", "')"));
  }

  /** For each entity type that {@code first} runs on, whether another rule runs on it too. */
  private static Stream<Predicate<LiveRule>> byEntityType(LiveRule first, List<LiveRule> others) {
    Stream<Predicate<LiveRule>> listed =
        others.stream()
            .flatMap(live -> live.rule().entityTypes().listed().stream())
            .distinct()
            .filter(first.rule().entityTypes()::allows)
            .sorted()
            .map(type -> live -> live.rule().entityTypes().allows(type));
    return Stream.concat(Stream.of(live -> live.rule().entityTypes().isAny()), listed);
  }

  /** Searches breadth first, from the tag of {@code first} back to it. */
  private static Optional<RuleCycle> shortest(
      LiveRule first, Function<TagId, List<LiveRule>> dependents, Predicate<LiveRule> runs) {
    Set<TagId> seen = new HashSet<>();
    Deque<List<LiveRule>> paths = new ArrayDeque<>(List.of(List.of(first)));
    while (!paths.isEmpty()) {
      List<LiveRule> path = paths.remove();
      TagId tag = tagOf(path.get(path.size() - 1));
      for (LiveRule next : seen.add(tag) ? dependents.apply(tag) : List.<LiveRule>of()) {
        if (next.qualifiedName().equals(first.qualifiedName())) {
          return Optional.of(new RuleCycle(path));
        }
        if (runs.test(next)) {
          paths.add(Stream.concat(path.stream(), Stream.of(next)).toList());
        }
      }
    }
    return Optional.empty();
  }

  private static boolean dependsOnTags(LiveRule live) {
    return live.matches() != null || live.rule().isImplication();
  }

  private static boolean dependsOn(LiveRule live, TagId tag, QueryTest mentions) {
    Condition query = live.matches();
    return (live.rule().isImplication() && live.rule().tags().get(0).equals(tag))
        || (query != null && mentions.test(query, tag));
  }

  private static TagId tagOf(LiveRule live) {
    return live.rule().action().tag();
  }
}
