package dev.tagyard.engine.internal.support.log;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * An index of the events that deleted or merged a tag, which say what became of an id that older
 * events name. It is kept in step with the log as the {@link Histories} are.
 */
public final class Retirements {
  public static final Keyspace BY_TAG =
      Keyspace.index(35, "retirements", 1, Keyspace.Part.TAG, Keyspace.Part.NUMBER);

  /** The same by sequence, for retention to find. */
  public static final Keyspace BY_SEQUENCE =
      Keyspace.index(36, "retirement-ends", 0, Keyspace.Part.NUMBER, Keyspace.Part.TAG);

  private static final Set<String> TYPES =
      Set.of(EventType.TAG_DELETED.text(), EventType.TAG_MERGED.text());

  private Retirements() {}

  /** The writes that delete the entries with these keys in {@link #BY_SEQUENCE}. */
  public static List<Write> deletionsOf(List<StoreKey> ends) {
    return ends.stream()
        .flatMap(end -> keysOf(end.part(Keyspace.Part.TAG), Histories.lastOf(end)))
        .map(Write::delete)
        .toList();
  }

  /** The latest event that deleted or merged a tag, if it is kept. */
  public static CompletableFuture<Optional<Envelope>> latest(
      HistoryWalk.Sources sources, TenantId tenant, Head head, TagId tag) {
    return sources
        .repository()
        .scan(tenant, Range.of(BY_TAG, tag.value()).order(Order.DESC).limit(1))
        .thenCompose(
            keys -> {
              long through = keys.isEmpty() ? head.historyAfter() : Histories.lastOf(keys.get(0));
              return sources
                  .log()
                  .keptBetween(
                      tenant,
                      keys.isEmpty() ? 0 : through - 1,
                      through,
                      page ->
                          page.filter(
                              event -> retires(event) && event.subject().equals(tag.value())));
            })
        .thenApply(events -> events.stream().reduce((earlier, later) -> later));
  }

  static List<Write> entriesOf(List<Envelope> events) {
    return events.stream()
        .filter(Retirements::retires)
        .flatMap(event -> keysOf(event.subject(), event.sequence()))
        .map(key -> Write.put(key, ""))
        .toList();
  }

  private static boolean retires(Envelope event) {
    return TYPES.contains(event.type());
  }

  private static Stream<StoreKey> keysOf(String tag, long sequence) {
    String number = StoreKey.numberPart(sequence);
    return Stream.of(BY_TAG.key(tag, number), BY_SEQUENCE.key(number, tag));
  }
}
