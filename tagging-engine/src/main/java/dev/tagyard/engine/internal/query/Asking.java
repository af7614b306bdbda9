package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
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
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.ChunkedRead;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.settle.Snapshot;
import dev.tagyard.port.Bound;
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

/** One question's view of a tenant, and its two ways to an answer. */
final class Asking {
  private final TagRepository repository;
  private final BulkReads bulk;
  private final Executor workers;

  private final Indexes indexes;
  private final WorkBudget workBudget;
  private final Snapshot snapshot;
  private final Reservation memory;
  private volatile long units;
  private volatile TagMerges merges;

  Asking(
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

  /** The store, with a fresh work budget. */
  Effort effort() {
    return new Effort(
        repository, bulk, memory, tenant(), workers, units, snapshot.head().sequence(), merges);
  }

  ChunkedRead<TagRef, Tag> tagsInChunks() {
    return catalog().tagsInChunks(bulk);
  }

  /** The tags of a page, which are held until the question is answered. */
  CompletableFuture<Map<TagRef, Tag>> tags(Collection<TagId> ids) {
    return tagsInChunks().all(Set.copyOf(ids), memory);
  }

  TagMerges merges() {
    return merges;
  }

  /** The tags that a question names. One whose merge has failed is still in {@link #merges}. */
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

  /** For a question that the store answers cheaply, and that is not worth building an index for. */
  <T> CompletableFuture<T> ifIndexed(
      Function<TenantIndex, T> fromIndex, Supplier<CompletableFuture<T>> fromStore) {
    return indexes
        .ifReady(tenant(), snapshot.head(), fromIndex)
        .thenCompose(answer -> answer.map(CompletableFuture::completedFuture).orElseGet(fromStore));
  }

  /** Asks the store while the index is being built, and waits for that if the store gives up. */
  <T> CompletableFuture<T> preferIndex(
      Function<TenantIndex, T> fromIndex, Supplier<CompletableFuture<T>> fromStore) {
    indexes.prepare(tenant(), snapshot.head());
    return ifIndexed(fromIndex, () -> standIn(fromStore))
        .exceptionallyCompose(
            failure ->
                Failures.translate(failure) instanceof Refusal refusal
                        && refusal.code() == Code.OVERLOADED
                    ? awaitIndex(fromIndex, refusal)
                    : failedFuture(failure));
  }

  /** Adds the total to a slice that started at {@code from}, counting only if it has to. */
  static <T> CompletableFuture<Slice<T>> withTotal(
      Slice<T> slice, @Nullable Bound from, Supplier<CompletableFuture<Long>> count) {
    return from == null && slice.next() == null
        ? completedFuture(slice.withTotal(slice.items().size()))
        : count.get().thenApply(slice::withTotal);
  }

  <T> Page<T> page(Slice<T> slice, Cursors cursors) {
    Bound next = slice.next();
    return new Page<>(slice.items(), next == null ? null : cursors.at(next), slice.total(), asOf());
  }

  private <T> CompletableFuture<T> standIn(Supplier<CompletableFuture<T>> fromStore) {
    if (!indexes.isBuilding(tenant())) {
      return fromStore.get();
    }
    return workBudget.besideBuild(
        granted -> {
          units = granted;
          return fromStore.get();
        });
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
