package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.port.Bound;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A page, before its position becomes a cursor.
 *
 * @param next where the list goes on, or null if it does not
 * @param total the size of the whole list, if it is known
 */
public record Slice<T>(List<T> items, @Nullable Bound next, @Nullable Long total) {
  /** The first {@code limit} of {@code found}. Any more show that the list goes on. */
  public static <T> Slice<T> of(List<T> found, int limit, Function<T, List<String>> keyOf) {
    if (found.size() <= limit) {
      return new Slice<>(found, null, null);
    }
    return new Slice<>(
        found.subList(0, limit), new Bound(keyOf.apply(found.get(limit - 1)), false), null);
  }

  /** As {@link #of}, for a list in entity order. */
  public static Slice<EntityRef> ofEntities(List<EntityRef> found, int limit) {
    return of(found, limit, Slice::keyOf);
  }

  public static List<String> keyOf(EntityRef entity) {
    return List.of(entity.type().value(), entity.id());
  }

  public Slice<T> withTotal(long size) {
    return new Slice<>(items, next, size);
  }

  /** Drops the total, unless the caller asked for it. */
  public Slice<T> totalOnlyIf(boolean wanted) {
    return wanted ? this : new Slice<>(items, next, null);
  }

  public <R> Slice<R> withItems(List<R> others) {
    return new Slice<>(others, next, total);
  }

  public <R> Slice<R> map(Function<T, R> mapper) {
    return withItems(items.stream().map(mapper).toList());
  }
}
