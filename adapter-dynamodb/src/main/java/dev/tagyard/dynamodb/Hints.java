package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Bound;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.StoreKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Due hints. Each is two items, written together: one found by its tenant and task, and one in a
 * queue by time. A global index would do for the second, but it lags.
 */
final class Hints {
  private static final String TENANT = "tenant";
  private static final String TASK = "chore";
  private static final String AT = "at";
  private static final String TOKEN = "token";

  private final Table table;

  Hints(Table table) {
    this.table = table;
  }

  CompletableFuture<Void> mark(DueHint hint) {
    return update(hint, stored -> marking(stored, hint), 1);
  }

  CompletableFuture<Void> postpone(DueHint seen, @Nullable Instant next) {
    return update(
        seen,
        stored ->
            stored
                .filter(hint -> hint.token().equals(seen.token()))
                .map(hint -> postponement(hint, next))
                .orElse(List.of()),
        1);
  }

  CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    Bound first = Bound.including(StoreKey.timePart(Instant.EPOCH)); // After the migration's fence.
    Bound last = Bound.including(StoreKey.timePart(until));
    return table
        .query(ItemRange.of(Layout.HINT_QUEUE, limit).within(List.of(), first, last))
        .thenApply(
            items -> {
              // A hint that is being moved can be seen in both places.
              Map<ItemKey, DueHint> earliest = new LinkedHashMap<>();
              items.stream().map(Hints::hintIn).forEach(h -> earliest.putIfAbsent(keyOf(h), h));
              return List.copyOf(earliest.values());
            });
  }

  private CompletableFuture<Void> update(
      DueHint about, Function<Optional<DueHint>, List<Action>> decide, int attempt) {
    if (attempt > FailureKind.BUSY.attempts()) {
      return failedFuture(table.error("is too busy: a due hint keeps changing"));
    }
    return table
        .get(keyOf(about))
        .thenApply(stored -> decide.apply(stored.map(Hints::hintIn)))
        .thenCompose(actions -> actions.isEmpty() ? completedFuture(true) : table.transact(actions))
        .thenCompose(
            updated ->
                updated
                    ? Futures.done()
                    : Futures.backOff(attempt)
                        .thenCompose(paused -> update(about, decide, attempt + 1)));
  }

  /** It does not compare tokens, so markings that leave the time alone do not race each other. */
  private static List<Action> marking(Optional<DueHint> stored, DueHint hint) {
    if (stored.isEmpty()) {
      return storing(hint, Condition.NO_ITEM);
    }
    DueHint old = stored.get();
    Instant earlier = Collections.min(List.of(old.at(), hint.at()));
    return moving(old, at(earlier, hint), hasTimeOf(old));
  }

  private static List<Action> postponement(DueHint old, @Nullable Instant next) {
    Condition unchanged = hasTimeOf(old).and(Condition.is(TOKEN, old.token()));
    return next == null
        ? List.of(Action.delete(Item.at(keyOf(old))).onlyIf(unchanged), dequeue(old))
        : moving(old, at(next, old), unchanged);
  }

  private static List<Action> moving(DueHint old, DueHint next, Condition condition) {
    List<Action> actions = new ArrayList<>(storing(next, condition));
    if (!Layout.queued(old).equals(Layout.queued(next))) {
      actions.add(dequeue(old));
    }
    return actions;
  }

  private static List<Action> storing(DueHint hint, Condition condition) {
    return List.of(
        Action.put(itemOf(keyOf(hint), hint)).onlyIf(condition),
        Action.put(itemOf(Layout.queued(hint), hint)));
  }

  private static Action dequeue(DueHint hint) {
    return Action.delete(Item.at(Layout.queued(hint)));
  }

  private static Condition hasTimeOf(DueHint hint) {
    return Condition.is(AT, hint.at().toEpochMilli());
  }

  private static DueHint at(Instant time, DueHint hint) {
    return new DueHint(hint.tenant(), hint.task(), time, hint.token());
  }

  private static ItemKey keyOf(DueHint hint) {
    return Layout.hint(hint.tenant(), hint.task());
  }

  private static Item itemOf(ItemKey key, DueHint hint) {
    return Item.at(key)
        .with(TENANT, hint.tenant().value())
        .with(TASK, hint.task())
        .with(AT, hint.at().toEpochMilli())
        .with(TOKEN, hint.token());
  }

  private static DueHint hintIn(Item item) {
    return new DueHint(
        new TenantId(item.text(TENANT)),
        item.text(TASK),
        Instant.ofEpochMilli(item.number(AT)),
        item.text(TOKEN));
  }
}
