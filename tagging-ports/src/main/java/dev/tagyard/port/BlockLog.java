package dev.tagyard.port;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/**
 * A log for a store that keeps {@link EventBlock}s: its commit stores {@link EventBlock#pack} of
 * the events, and this reads, trims and redacts them with three plain operations.
 */
public abstract class BlockLog implements EventPublisher {
  /**
   * Stored blocks, in order.
   *
   * @param floor read with or after the blocks
   */
  public record Blocks(long floor, List<EventBlock> blocks) {}

  protected BlockLog() {}

  /**
   * The first {@code limit} blocks whose last sequence is above {@code after} and at most {@code
   * through}.
   */
  protected abstract CompletableFuture<Blocks> blocks(
      TenantId tenant, long after, long through, int limit);

  /** Atomically replaces a block, if it is stored with exactly these bytes; says whether it did. */
  protected abstract CompletableFuture<Boolean> swapBlock(
      TenantId tenant, EventBlock expected, EventBlock next);

  /**
   * Raises the floor to {@code through}, unless it is higher or the tenant is unknown, and then or
   * at once deletes the blocks that end at or below it.
   */
  protected abstract CompletableFuture<Void> dropBlocks(TenantId tenant, long through);

  @Override
  public final CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
    long reach = Math.min((long) limit + EventBlock.MAX_EVENTS, Long.MAX_VALUE - after);
    return blocks(tenant, after, after + reach, limit)
        .thenCompose(
            stored ->
                stored.floor() > after
                    ? read(tenant, stored.floor(), limit)
                    : completedFuture(
                        new LogPage(stored.floor(), eventsAfter(after, limit, stored.blocks()))));
  }

  /** The block that the floor falls within is rewritten, so that no trimmed event stays in it. */
  @Override
  public final CompletableFuture<Void> trim(TenantId tenant, long through) {
    return dropBlocks(tenant, through)
        .thenCompose(
            unused ->
                rewrite(
                    tenant,
                    through + 1,
                    events -> events.stream().filter(event -> event.sequence() > through).toList()))
        .thenAccept(unused -> {});
  }

  @Override
  public final CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
    NavigableMap<Long, Change<Envelope>> bySequence = new TreeMap<>();
    changes.forEach(change -> bySequence.put(change.latest().sequence(), change));
    UnaryOperator<List<Envelope>> replacing =
        events ->
            events.stream()
                .map(
                    event -> {
                      Change<Envelope> change = bySequence.get(event.sequence());
                      return change != null && event.equals(change.before())
                          ? change.latest()
                          : event;
                    })
                .toList();
    CompletableFuture<Long> done = completedFuture(0L);
    for (long sequence : bySequence.keySet()) {
      done =
          done.thenCompose(
              through ->
                  sequence <= through
                      ? completedFuture(through)
                      : rewrite(tenant, sequence, replacing));
    }
    return done.thenAccept(unused -> {});
  }

  /**
   * Edits the block that holds an event, and returns the last sequence that this dealt with. It
   * starts again only after another edit of that block has succeeded.
   */
  private CompletableFuture<Long> rewrite(
      TenantId tenant, long sequence, UnaryOperator<List<Envelope>> edit) {
    return blocks(tenant, sequence - 1, sequence + EventBlock.MAX_EVENTS, 1)
        .thenCompose(
            stored -> {
              if (stored.blocks().isEmpty()) {
                return completedFuture(sequence);
              }
              EventBlock block = stored.blocks().get(0);
              List<Envelope> before = block.events();
              List<Envelope> after = edit.apply(before);
              return after.equals(before)
                  ? completedFuture(block.last())
                  : swapBlock(tenant, block, EventBlock.of(after))
                      .thenCompose(
                          swapped ->
                              swapped
                                  ? completedFuture(block.last())
                                  : rewrite(tenant, sequence, edit));
            });
  }

  private static List<Envelope> eventsAfter(long after, int limit, List<EventBlock> blocks) {
    return blocks.stream()
        .flatMap(block -> block.events().stream())
        .filter(event -> event.sequence() > after)
        .limit(limit)
        .toList();
  }
}
