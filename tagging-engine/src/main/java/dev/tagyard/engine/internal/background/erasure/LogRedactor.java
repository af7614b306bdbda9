package dev.tagyard.engine.internal.background.erasure;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.background.JobCommands;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.log.Sequences;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Redacts the events that name an erasure's subject, a bounded part at a time. An entity's are
 * found by its history. A tagger's have no index, so the whole log is read.
 */
public final class LogRedactor {
  private static final int EVENTS_PER_STEP = 1_000;
  private static final int CHUNKS_PER_STEP = 4;

  private final Store store;
  private final BulkReads bulk;
  private final LogReader log;
  private final Writer writer;
  private final Executor workers;

  public LogRedactor(Store store, BulkReads bulk, LogReader log, Writer writer, Executor workers) {
    this.store = store;
    this.bulk = bulk;
    this.log = log;
    this.writer = writer;
    this.workers = workers;
  }

  /** Redacts some events after a sequence, up to the cut, and returns the sequence it reached. */
  CompletableFuture<Long> redactNext(TenantId tenant, JobRecord job, long after, long cut) {
    ErasureSubject subject = ErasureSubject.of(job);
    if (subject instanceof ErasureSubject.OfEntity entity) {
      return redactNextChunks(tenant, job, entity, cut).thenApply(done -> done ? cut : after);
    }
    int limit = (int) Math.min(EVENTS_PER_STEP, cut - after);
    return redact(
            tenant,
            subject,
            () ->
                log.kept(tenant, after, limit)
                    .thenApply(page -> page.stream().filter(it -> it.sequence() <= cut).toList()))
        .thenApply(events -> events.isEmpty() ? cut : events.get(events.size() - 1).sequence());
  }

  /** A trim that was interrupted leaves events below the floor, which no read finds. */
  CompletableFuture<Void> dropTrimmed(TenantId tenant) {
    return log.floor(tenant)
        .thenCompose(
            floor -> floor == 0 ? CompletableFuture.allOf() : store.events().trim(tenant, floor));
  }

  /**
   * Redacts the events of the entity's oldest chunks, and then moves those to the pseudonym's
   * history. Returns whether nothing is left.
   */
  private CompletableFuture<Boolean> redactNextChunks(
      TenantId tenant, JobRecord job, ErasureSubject.OfEntity subject, long cut) {
    Range oldest = Histories.chunksOf(subject.entity()).limit(CHUNKS_PER_STEP);
    return store
        .repository()
        .scan(tenant, oldest)
        .thenCompose(
            keys ->
                chunks(tenant, keys)
                    .thenCompose(
                        chunks -> {
                          List<Long> sequences =
                              chunks.values().stream()
                                  .flatMap(chunk -> Sequences.decode(chunk).stream())
                                  .sorted()
                                  .toList();
                          List<Long> erased = sequences.stream().filter(it -> it <= cut).toList();
                          boolean last =
                              keys.size() < CHUNKS_PER_STEP || erased.size() < sequences.size();
                          return Futures.iterate(
                                  erased, List::isEmpty, rest -> redactSome(tenant, subject, rest))
                              .thenCompose(
                                  unused ->
                                      writer.submit(tenant, moving(job, subject, chunks, cut)))
                              .thenApply(unused -> last);
                        }));
  }

  private CompletableFuture<Map<StoreKey, String>> chunks(TenantId tenant, List<StoreKey> keys) {
    return keys.isEmpty()
        ? completedFuture(Map.of())
        : store.repository().get(tenant, Histories.CHUNKS, Set.copyOf(keys));
  }

  /** Redacts the first events that have these sequences, and returns the sequences left. */
  private CompletableFuture<List<Long>> redactSome(
      TenantId tenant, ErasureSubject subject, List<Long> sequences) {
    return redact(tenant, subject, () -> bulk.eventsAt(tenant, sequences))
        .thenCompose(
            events ->
                events.isEmpty()
                    ? log.floor(tenant).thenApply(floor -> above(floor, sequences))
                    : completedFuture(sequences.subList(events.size(), sequences.size())));
  }

  /** The first of the sequences was not in the log, which only a trim explains. */
  private static List<Long> above(long floor, List<Long> sequences) {
    if (sequences.get(0) > floor) {
      throw LogReader.replaced();
    }
    return sequences.stream().filter(sequence -> sequence > floor).toList();
  }

  private static Command<Boolean> moving(
      JobRecord job, ErasureSubject.OfEntity subject, Map<StoreKey, String> chunks, long cut) {
    return Command.alone(
        builder -> {
          boolean running = new JobCommands(job).running(builder).isPresent();
          if (running) {
            builder.write(Histories.movesOf(chunks, cut, subject.pseudonym()));
          }
          return running;
        });
  }

  /**
   * Reads and replaces until the events read name the subject no more, and returns those. A
   * replacement does nothing if another erasure has changed the event first.
   */
  private CompletableFuture<List<Envelope>> redact(
      TenantId tenant, ErasureSubject subject, Supplier<CompletableFuture<List<Envelope>>> read) {
    return Futures.untilPresent(
        () ->
            read.get()
                .thenComposeAsync(
                    events -> {
                      List<Change<Envelope>> changes =
                          events.stream()
                              .map(event -> new Change<>(event, subject.redact(event)))
                              .filter(change -> !change.latest().equals(change.before()))
                              .toList();
                      return changes.isEmpty()
                          ? completedFuture(Optional.of(events))
                          : store
                              .events()
                              .replace(tenant, changes)
                              .thenApply(unused -> Optional.<List<Envelope>>empty());
                    },
                    workers));
  }
}
