package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.feed.EventFilter;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.ClockSetbacks;
import dev.tagyard.engine.internal.support.log.HistoryWalk;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.settle.Snapshot;
import dev.tagyard.port.Bound;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Answers a {@link HistorySearch}. */
final class HistoryList {
  /** A page ends early after this many reads, or once it holds this much. */
  private static final int READS_PER_PAGE = 50;

  private static final int BYTES_PER_PAGE = 2 * 1024 * 1024;

  private final Snapshot snapshot;
  private final HistorySearch search;
  private final Reservation memory;
  private final Executor workers;
  private final Cursors cursors;
  private final HistoryWalk walk;
  private final List<FeedEvent> items = new ArrayList<>();
  private int reads;
  private boolean isPastRange;

  /** Set once an event has been read that the page has no room for. */
  private @Nullable Long overflow;

  HistoryList(
      HistoryWalk.Sources sources,
      PastQuestions.Start start,
      HistorySearch search,
      Reservation memory,
      Executor workers) {
    this.snapshot = start.snapshot();
    this.search = search;
    this.memory = memory;
    this.workers = workers;
    this.cursors =
        new Cursors(
            snapshot.tenant(),
            List.of(Cursors.Form.COUNT),
            () -> List.of("history", search.entity(), Set.copyOf(search.tags()), search.time()));
    Bound from = cursors.start(search.paging());
    this.walk =
        start.walk(
            sources,
            from == null
                ? start.end()
                : Math.min(start.end(), Long.parseLong(from.parts().get(0))));
  }

  CompletableFuture<Page<FeedEvent>> page() {
    return snapshot
        .catalog()
        .tags(search.tags())
        .thenApply(known -> EventFilter.of(search, known))
        .thenCompose(
            filter -> Futures.iterate(false, unused -> isComplete(), unused -> read(filter)))
        .thenApply(unused -> cursors.page(new Slice<>(items, next(), null), null));
  }

  private boolean isComplete() {
    return overflow != null
        || isPastRange
        || walk.isDone()
        || reads == READS_PER_PAGE
        || memory.bytes() >= BYTES_PER_PAGE;
  }

  /** One more than fits is read, so that the last page has no cursor. */
  private CompletableFuture<Boolean> read(EventFilter filter) {
    boolean isFiltered = !search.tags().isEmpty() || search.time().isBounded();
    reads++;
    return walk.next(isFiltered ? Integer.MAX_VALUE : search.paging().limit() - items.size() + 1)
        .thenApplyAsync(
            events -> {
              events.forEach(
                  event -> collect(Envelopes.feedEvent(snapshot.tenant(), event), filter));
              return true;
            },
            workers);
  }

  private void collect(FeedEvent event, EventFilter filter) {
    isPastRange |= isBeforeRange(event);
    if (overflow != null || !filter.passes(event)) {
      return;
    }
    if (items.size() == search.paging().limit()) {
      overflow = event.sequence() + 1;
    } else {
      memory.grow(LogReader.bytesOf(event));
      items.add(event);
    }
  }

  /** An entity's events are in order of time, unless the tenant's clock has been set back. */
  private boolean isBeforeRange(FeedEvent event) {
    Instant from = search.time().from();
    return from != null
        && event.time().isBefore(from)
        && snapshot.catalog().settings().setbacks().equals(ClockSetbacks.NONE);
  }

  private @Nullable Bound next() {
    if (overflow == null && (isPastRange || walk.isDone())) {
      return null;
    }
    return Bound.excluding(Long.toString(overflow == null ? walk.position() : overflow));
  }
}
