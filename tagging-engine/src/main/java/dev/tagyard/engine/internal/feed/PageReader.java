package dev.tagyard.engine.internal.feed;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.HistoryReader;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.port.Head;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Fills one page of the feed: from its entities' histories if it can, and otherwise by a scan. */
final class PageReader {
  /** A page ends early once its filter has examined this many events. */
  private static final int EVENTS_PER_PAGE = 5_000;

  /** A page also ends once it holds this much, which only events with large metadata reach. */
  private static final int BYTES_PER_PAGE = 2 * 1024 * 1024;

  private static final int BLOCK = 250;

  /** Scanning this many events costs about as much as finding one entity's. */
  private static final int EVENTS_PER_HISTORY_READ = 8;

  private final Sources sources;
  private final TenantId tenant;
  private final Head head;
  private final EventFilter filter;
  private final int limit;
  private final Reservation memory;
  private final List<FeedEvent> items = new ArrayList<>();
  private int examined;

  record Sources(LogReader log, HistoryReader histories, Executor workers) {}

  PageReader(
      Sources sources,
      TenantId tenant,
      Head head,
      EventFilter filter,
      int limit,
      Reservation memory) {
    this.sources = sources;
    this.tenant = tenant;
    this.head = head;
    this.filter = filter;
    this.limit = limit;
    this.memory = memory;
  }

  /** Collects the {@link #items}, and returns the position from which the next page goes on. */
  CompletableFuture<Checkpoint> readAfter(Checkpoint start) {
    return Futures.iterate(start, this::endsAt, this::readBlock);
  }

  List<FeedEvent> items() {
    return items;
  }

  private boolean endsAt(Checkpoint after) {
    return after.sequence() >= LogReader.endOf(head)
        || examined >= EVENTS_PER_PAGE
        || items.size() == limit
        || memory.bytes() >= BYTES_PER_PAGE;
  }

  private CompletableFuture<Checkpoint> readBlock(Checkpoint after) {
    int wanted =
        Math.min(EVENTS_PER_PAGE - examined, examined == 0 ? Math.min(limit, BLOCK) : BLOCK);
    long scanEnd = prefersScan(after) ? head.sequence() : head.historyAfter();
    return after.sequence() < scanEnd
        ? sources
            .log()
            .read(tenant, after, (int) Math.min(scanEnd - after.sequence(), wanted))
            .thenApplyAsync(this::collect, sources.workers())
        : sources
            .histories()
            .read(tenant, filter.entities(), after, head.sequence(), wanted)
            .thenApplyAsync(this::collectStretch, sources.workers());
  }

  /** Histories take a read for each entity, so a reader that is near the head does without them. */
  private boolean prefersScan(Checkpoint after) {
    int entities = filter.entities().size();
    return entities == 0
        || head.sequence() - after.sequence() <= (long) EVENTS_PER_HISTORY_READ * entities;
  }

  private Checkpoint collectStretch(HistoryReader.Stretch stretch) {
    if (stretch.events().isEmpty()) {
      return stretch.end();
    }
    Checkpoint last =
        collect(
            stretch.events().stream().map(event -> Envelopes.feedEvent(tenant, event)).toList());
    return items.size() == limit ? last : stretch.end();
  }

  private Checkpoint collect(List<FeedEvent> block) {
    examined += block.size();
    Checkpoint last = filter.collect(block, items, limit);
    memory.grow(Footprint.sum(items, LogReader::bytesOf) - memory.bytes());
    return last;
  }
}
