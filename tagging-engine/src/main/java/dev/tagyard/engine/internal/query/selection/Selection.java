package dev.tagyard.engine.internal.query.selection;

import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A question's filter, with its names resolved.
 *
 * @param condition names tags by id only
 * @param only if not null, a match may have no other tags in scope
 * @param required how many of the scope's taggers must have tagged a matching entity, or how many
 *     of its entities a matching tagger must have tagged
 */
public record Selection(Condition condition, @Nullable Set<TagId> only, Scope scope, int required) {

  /**
   * Resolves the criteria's tags with {@code known}. An unknown tag matches nothing, and either tag
   * of a merge matches both.
   */
  public static Selection of(
      Criteria criteria, Map<TagRef, Tag> known, TagMerges merges, Scope scope, int required) {
    Function<TagRef, List<TagId>> ids =
        ref -> {
          Tag tag = known.get(ref);
          return tag == null ? List.of() : merges.membersOf(tag.id());
        };
    Set<TagId> only =
        criteria.exact()
            ? criteria.all().stream().flatMap(ref -> ids.apply(ref).stream()).collect(toSet())
            : null;
    return new Selection(resolve(criteria.condition(), ids), only, scope, required);
  }

  /** Takes a condition that names tags by id. */
  public static Selection of(Condition condition, Scope scope) {
    return new Selection(condition, null, scope, 0);
  }

  /** Whether a candidate matches, given its tags in scope and its number of taggers or entities. */
  public boolean admits(Set<TagId> kept, int sources) {
    return sources >= required
        && (only == null || only.containsAll(kept))
        && condition.test(kept::contains);
  }

  /** Whether the condition can hold with none of its tags, so their scans would miss matches. */
  public boolean holdsWithoutTags() {
    return condition.test(tag -> false);
  }

  private static Condition resolve(Condition condition, Function<TagRef, List<TagId>> ids) {
    if (condition instanceof Condition.Has has) {
      List<Condition> any =
          ids.apply(has.tag()).stream().<Condition>map(Condition.Has::new).toList();
      return any.size() == 1 ? any.get(0) : new Condition.Or(any);
    }
    if (condition instanceof Condition.Not not) {
      Condition operand = resolve(not.operand(), ids);
      return operand instanceof Condition.Not twice ? twice.operand() : new Condition.Not(operand);
    }
    if (condition instanceof Condition.Or or) {
      return new Condition.Or(or.operands().stream().map(each -> resolve(each, ids)).toList());
    }
    List<Condition> operands = new ArrayList<>();
    for (Condition each : ((Condition.And) condition).operands()) {
      Condition operand = resolve(each, ids);
      operands.addAll(operand instanceof Condition.And and ? and.operands() : List.of(operand));
    }
    return operands.size() == 1 ? operands.get(0) : new Condition.And(operands);
  }
}
