package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.query.index.Indexes;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.ChunkedRead;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.settle.Snapshot;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of one question: the snapshot of the tenant that it reads, and the choice between
 * answering from the index and from the store.
 */
final class QueryContext {
  private final TagRepository repository;
  private final BulkReads bulk;
  private final Executor workers;

  private final Indexes indexes;
  private final WorkBudget workBudget;
  private final Snapshot snapshot;
  private final Reservation memory;
  private volatile long units;
  private volatile TagMerges merges;

  QueryContext(
      TagRepository repository,
      BulkReads bulk,
      Executor workers,
      Indexes indexes,
      WorkBudget workBudget,
      Snapshot snapshot,
      TagMerges merges,
      Reservation memory) {
    this.memory = memory;
    this.repository = repository;
    this.bulk = bulk;
    this.workers = workers;

    this.indexes = indexes;
    this.workBudget = workBudget;
    this.snapshot = snapshot;
    this.merges = merges;
    this.units = workBudget.whole();
  }

  TenantId tenant() {
    return snapshot.tenant();
  }

  Catalog catalog() {
    return snapshot.catalog();
  }

  @Nullable Instant asOf() {
    return snapshot.asOf();
  }

  /** A reader of the store, with a fresh work budget. */
  StoreReader reader() {
    return reader(units);
  }

  /**
   * A reader for an attempt that gives up after {@code budget}, or the work budget if that is less.
   */
  StoreReader reader(long budget) {
    return new StoreReader(
        repository,
        bulk,
        memory,
        tenant(),
        workers,
        Math.min(budget, units),
        snapshot.head().sequence(),
        merges);
  }

  Head head() {
    return snapshot.head();
  }

  ChunkedRead<TagRef, Tag> tagsInChunks() {
    return catalog().tagsInChunks(bulk);
  }

  /** Reads the tags of a page. Their memory stays reserved until the question is answered. */
  CompletableFuture<Map<TagRef, Tag>> tags(Collection<TagId> ids) {
    return tagsInChunks().all(Set.copyOf(ids), memory);
  }

  TagMerges merges() {
    return merges;
  }

  /**
   * Resolves the tags that a question names, and adds their merges to {@link #merges}, since a
   * merge whose job has failed is known only from its tag.
   */
  CompletableFuture<Map<TagRef, Tag>> resolve(Collection<TagRef> refs) {
    return catalog()
        .tags(refs)
        .thenApply(
            known -> {
              merges = merges.including(known.values());
              return known;
            });
  }

  CompletableFuture<Selection> select(Criteria criteria, Scope scope, int required) {
    return resolve(criteria.condition().tags().collect(toSet()))
        .thenApply(known -> Selection.of(criteria, known, merges, scope, required));
  }

  /** Uses the index if it is ready, but builds none: for what the store answers cheaply. */
  <T> CompletableFuture<T> ifIndexed(
      Function<TenantIndex, T> fromIndex, Supplier<CompletableFuture<T>> fromStore) {
    return indexes
        .ifReady(tenant(), snapshot.head(), fromIndex)
        .thenCompose(answer -> answer.map(CompletableFuture::completedFuture).orElseGet(fromStore));
  }

  /**
   * Uses the index if it is ready. Otherwise it starts to build one and reads the store, and waits
   * for the index after all if that read is over budget.
   */
  <T> CompletableFuture<T> preferIndex(
      Function<TenantIndex, T> fromIndex, Supplier<CompletableFuture<StoreResult<T>>> fromStore) {
    indexes.prepare(tenant(), snapshot.head());
    return indexOrStore(fromIndex, fromStore, workBudget.whole());
  }

  /**
   * As {@link #preferIndex}, for a count that reads only keys. That is quicker than waiting for a
   * build, so it goes before a build that it starts, and during one it has a larger budget.
   */
  <T> CompletableFuture<T> preferIndexToCount(
      Function<TenantIndex, T> fromIndex, Supplier<CompletableFuture<StoreResult<T>>> fromStore) {
    var answered = new CompletableFuture<Void>();
    indexes.prepareAfter(tenant(), snapshot.head(), answered);
    return Futures.started(() -> indexOrStore(fromIndex, fromStore, workBudget.forFirstCount()))
        .whenComplete((answer, failure) -> answered.complete(null));
  }

  private <T> CompletableFuture<T> indexOrStore(
      Function<TenantIndex, T> fromIndex,
      Supplier<CompletableFuture<StoreResult<T>>> fromStore,
      long unitsDuringBuild) {
    return ifIndexed(
        fromIndex,
        () ->
            Futures.started(() -> withSharedBudget(fromStore, unitsDuringBuild))
                .exceptionallyCompose(QueryContext::overloadAsResult)
                .thenCompose(result -> result.orElse(refusal -> awaitIndex(fromIndex, refusal))));
  }

  private <T> CompletableFuture<T> withSharedBudget(
      Supplier<CompletableFuture<T>> fromStore, long wanted) {
    if (!indexes.isBuilding(tenant())) {
      return fromStore.get();
    }
    return workBudget.duringBuild(
        wanted,
        granted -> {
          units = granted;
          return fromStore.get();
        });
  }

  /** A read also fails if the node runs short of memory, and the index can still answer then. */
  private static <T> CompletableFuture<StoreResult<T>> overloadAsResult(Throwable failure) {
    return Failures.translate(failure) instanceof Refusal refusal
            && refusal.code() == Code.OVERLOADED
        ? completedFuture(new StoreResult.OverBudget<>(refusal))
        : failedFuture(failure);
  }

  private <T> CompletableFuture<T> awaitIndex(Function<TenantIndex, T> question, Refusal byStore) {
    return indexes
        .whenReady(tenant(), snapshot.head(), question)
        .thenApply(
            answer ->
                answer.orElseThrow(
                    () ->
                        Code.OVERLOADED.refusal(
                            "%s, and %s", indexes.whyNotReady(tenant()), byStore.detail())));
  }
}
