package dev.tagyard.dynamodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.TextForm;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A tenant's log: one item for each event, and after them one for the floor. */
final class EventLog implements EventPublisher {
  private static final System.Logger LOG = System.getLogger(EventLog.class.getName());
  private static final String FLOOR = "floor";
  private static final int LONGEST_PAGE = 1_000;
  private static final int READS_OF_A_GAP = 3;
  private static final int REPLACED_AT_ONCE = 8;

  private final Table table;
  private final Heads heads;
  private final Journals journals;
  private final List<Consumer<TenantId>> listeners = new CopyOnWriteArrayList<>();

  EventLog(Table table, Heads heads, Journals journals) {
    this.table = table;
    this.heads = heads;
    this.journals = journals;
  }

  /** An event's attributes are documented for consumers of the table's stream. */
  static Item itemOf(TenantId tenant, Envelope event) {
    return Item.of(Layout.event(tenant, event.sequence()), TextForm.fieldsOf(event));
  }

  @Override
  public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
    return page(tenant, Math.min(after, Long.MAX_VALUE - 1), Math.min(limit, LONGEST_PAGE), 1);
  }

  @Override
  public CompletableFuture<Void> trim(TenantId tenant, long through) {
    var raise =
        List.of(
            Action.check(Layout.head(tenant), Condition.ANY_ITEM),
            Action.put(Item.at(Layout.floor(tenant)).with(FLOOR, through))
                .onlyIf(Condition.NO_ITEM.or(Condition.below(FLOOR, through))));
    return table
        .transact(raise)
        .thenCompose(raised -> dropThrough(tenant, through))
        .thenCompose(dropped -> journals.sweep(tenant, () -> heads.read(tenant)));
  }

  /** An abandoned journal may hold the text that is being redacted, so it is swept too. */
  @Override
  public CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
    return Futures.inRounds(changes, REPLACED_AT_ONCE, change -> replace(tenant, change))
        .thenCompose(replaced -> journals.sweep(tenant, () -> heads.read(tenant)));
  }

  /** Reports only this node's commits; those of others are found by polling. */
  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    listeners.add(listener);
  }

  void wakeUp(TenantId tenant) {
    for (Consumer<TenantId> listener : listeners) {
      try {
        listener.accept(tenant);
      } catch (RuntimeException e) {
        LOG.log(System.Logger.Level.WARNING, "a listener to the log failed", e);
      }
    }
  }

  private CompletableFuture<Boolean> replace(TenantId tenant, Change<Envelope> change) {
    Condition unchanged =
        Condition.matches(itemOf(tenant, Objects.requireNonNull(change.before())));
    return table.transact(List.of(Action.put(itemOf(tenant, change.latest())).onlyIf(unchanged)));
  }

  private CompletableFuture<LogPage> page(TenantId tenant, long after, int limit, int attempt) {
    return table
        .query(ItemRange.of(Layout.log(tenant), limit + 1).from(Layout.event(tenant, after + 1)))
        .thenCompose(items -> withFloor(tenant, items, limit))
        .thenCompose(
            found -> {
              if (found.floor() > after) {
                return page(tenant, found.floor(), limit, attempt);
              }
              List<Envelope> run = gaplessRun(found.events(), after);
              if (!run.isEmpty() || found.events().isEmpty()) {
                return completedFuture(new LogPage(found.floor(), run));
              }
              if (attempt == READS_OF_A_GAP) {
                throw table.error("lacks event %d of tenant '%s'".formatted(after + 1, tenant));
              }
              // This is half a transaction, and reading the head waits for the other half.
              return heads
                  .read(tenant)
                  .thenCompose(head -> page(tenant, after, limit, attempt + 1));
            });
  }

  /** A query that reached the end of the log has read the floor too. */
  private CompletableFuture<LogPage> withFloor(TenantId tenant, List<Item> items, int limit) {
    ItemKey floorKey = Layout.floor(tenant);
    Optional<Item> seen = items.stream().filter(item -> item.key().equals(floorKey)).findAny();
    List<Envelope> events =
        items.stream()
            .filter(item -> !item.key().equals(floorKey))
            .limit(limit)
            .map(item -> item.as(TextForm.EVENT))
            .toList();
    boolean reachedEnd = seen.isPresent() || items.size() <= limit;
    return (reachedEnd ? completedFuture(seen) : table.get(floorKey))
        .thenApply(floor -> new LogPage(floor.map(item -> item.number(FLOOR)).orElse(0L), events));
  }

  private static List<Envelope> gaplessRun(List<Envelope> events, long after) {
    int count = 0;
    while (count < events.size() && events.get(count).sequence() == after + count + 1) {
      count++;
    }
    return events.subList(0, count);
  }

  /** The check keeps a slow trim off the log of a tenant that has been erased and made again. */
  private CompletableFuture<Void> dropThrough(TenantId tenant, long through) {
    Action belowFloor = Action.check(Layout.floor(tenant), Condition.atLeast(FLOOR, through));
    ItemRange oldest =
        ItemRange.of(Layout.log(tenant), LONGEST_PAGE).before(Layout.event(tenant, through + 1));
    return table
        .query(oldest)
        .thenCompose(
            events ->
                table
                    .deleteWhile(belowFloor, Futures.chunks(events, 1))
                    .thenApply(held -> held && events.size() == oldest.limit()))
        .thenCompose(more -> more ? dropThrough(tenant, through) : Futures.done());
  }
}
