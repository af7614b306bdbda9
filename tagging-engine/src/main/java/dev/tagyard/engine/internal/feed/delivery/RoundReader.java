package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.Reservation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Reads the events of one round. A receiver may be slow, so they are counted while they are sent,
 * and are fewer if memory is short.
 */
final class RoundReader {
  private static final long MAX_BYTES = 16 * 1024 * 1024;

  private final DeliveryState store;
  private final Reservation memory;
  private final Executor workers;
  private final List<FeedEvent> events = new ArrayList<>();

  RoundReader(DeliveryState store, Reservation memory, Executor workers) {
    this.store = store;
    this.memory = memory;
    this.workers = workers;
  }

  /** At least one of the events after the route's position. There must be {@code limit} of them. */
  CompletableFuture<List<FeedEvent>> read(RouteState state, int limit) {
    return Futures.until(
            () -> {
              Checkpoint after =
                  events.isEmpty()
                      ? state.progress().position()
                      : events.get(events.size() - 1).checkpoint();
              return store
                  .eventsAfter(state.route().tenant(), after, limit - events.size())
                  .thenApplyAsync(block -> !hasRoomAfter(block) || events.size() >= limit, workers);
            })
        .thenApply(unused -> events);
  }

  private boolean hasRoomAfter(List<FeedEvent> block) {
    if (memory.tryGrow(Footprint.sum(block, LogReader::bytesOf))) {
      events.addAll(block);
      return memory.bytes() < MAX_BYTES;
    }
    List<FeedEvent> part = LogReader.smallPartOf(block);
    memory.add(Footprint.sum(part, LogReader::bytesOf));
    events.addAll(part);
    return false;
  }
}
