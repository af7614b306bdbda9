package dev.tagyard.engine.internal.background.undo;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.background.erasure.Erasures;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.port.Envelope;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads an undo's span of the log from its end, a bounded stretch at a time. */
record UndoReader(LogReader log, DocumentStore documents, Executor workers, int eventsPerStretch) {
  private static final int BYTES_PER_STRETCH = 4 * 1024 * 1024;

  /**
   * The stretch that ends at a sequence. It begins where a write does, if it holds more than one.
   */
  CompletableFuture<UndoStretch> endingAt(TenantId tenant, UndoScope scope, long through) {
    long after = Math.max(scope.after(), through - eventsPerStretch);
    return events(tenant, after, through)
        .thenApplyAsync(
            events ->
                UndoStretch.of(
                    scope,
                    events.get(0).sequence() == scope.after() + 1
                        ? events
                        : fromWholeWrite(events)),
            workers);
  }

  /** A stretch that was read before. */
  CompletableFuture<UndoStretch> again(TenantId tenant, UndoScope scope, long after, long through) {
    return events(tenant, after, through)
        .thenApplyAsync(events -> UndoStretch.of(scope, events), workers);
  }

  /** Passes on the undo's events after a sequence, oldest first, a page at a time. */
  CompletableFuture<Long> forEach(
      TenantId tenant, UndoScope scope, long after, Consumer<List<Envelope>> visitor) {
    var filter = scope.filter();
    return Futures.iterate(
        after,
        reached -> reached == scope.through(),
        reached ->
            page(tenant, reached, Math.min(scope.through(), reached + eventsPerStretch))
                .thenApplyAsync(
                    page -> {
                      visitor.accept(page.stream().filter(filter).toList());
                      return reached + page.size();
                    },
                    workers));
  }

  static Refusal expired() {
    return Code.CURSOR_EXPIRED.refusal(
        "some of the events to undo are no longer kept, so the changes cannot be taken back");
  }

  /**
   * As many of the span's last events as memory allows, as they will be once running erasures end.
   */
  private CompletableFuture<List<Envelope>> events(TenantId tenant, long after, long through) {
    Deque<Envelope> events = new ArrayDeque<>();
    return documents
        .readAll(DocumentKind.RUNNING_JOB, tenant)
        .thenApply(Erasures::redactionBy)
        .thenCompose(
            redaction ->
                Futures.iterate(
                        after,
                        reached -> reached == through,
                        reached ->
                            page(tenant, reached, through).thenApply(page -> append(events, page)))
                    .thenApplyAsync(reached -> events.stream().map(redaction).toList(), workers));
  }

  /** The first events of a span, at least one. */
  private CompletableFuture<List<Envelope>> page(TenantId tenant, long after, long through) {
    return log.kept(tenant, after, (int) (through - after))
        .thenApply(
            page -> {
              if (page.isEmpty() || page.get(0).sequence() != after + 1) {
                throw expired();
              }
              return page;
            });
  }

  /** Returns the sequence that has been reached. */
  private static long append(Deque<Envelope> events, List<Envelope> page) {
    events.addAll(page);
    long bytes = Footprint.sum(events, Footprint::of);
    while (bytes > BYTES_PER_STRETCH) {
      bytes -= Footprint.of(events.removeFirst());
    }
    return events.getLast().sequence();
  }

  /** Leaves the first entity's events to the next stretch, which has their beginning. */
  private static List<Envelope> fromWholeWrite(List<Envelope> events) {
    String first = events.get(0).subject();
    return Stream.<Predicate<Envelope>>of(
            event -> event.subject().equals(first), UndoScope::isByRule)
        .map(isPart -> events.stream().dropWhile(isPart).toList())
        .filter(rest -> !rest.isEmpty())
        .findFirst()
        .orElse(events);
  }
}
