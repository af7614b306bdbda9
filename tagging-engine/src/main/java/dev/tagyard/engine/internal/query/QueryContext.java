package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TimeRange;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.query.index.Indexes;
import dev.tagyard.engine.internal.query.index.TenantIndex;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.Filter;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.engine.internal.support.PendingCounts;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
  private static final int EXPANSIONS = 3;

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

  CompletableFuture<Filter> filter(
      Criteria criteria, Scope scope, TimeRange applied, int required) {
    return resolve(criteria.tags().collect(toSet()))
        .thenApply(
            known ->
                new Filter(criteria, scope, applied, required, known, merges, catalog(), memory));
  }

  /** Finds the tags that a filter's terms stand for, for a question that the store answers. */
  CompletableFuture<Selection> select(Filter filter) {
    return filter.hasPatterns()
        ? ifIndexed(index -> index.select(filter), () -> expandInStore(filter, head(), EXPANSIONS))
        : expandInStore(filter, head(), EXPANSIONS);
  }

  /**
   * An expansion that took several reads can miss a tag that moved between them, so it is made
   * again if tags have changed.
   */
  private CompletableFuture<Selection> expandInStore(Filter filter, Head before, int tries) {
    var stored = new StoredCatalog(reader(), catalog());
    return filter
        .expand(stored)
        .thenCompose(
            selection ->
                tries == 1 || stored.scans() < 2
                    ? completedFuture(selection)
                    : reader()
                        .head()
                        .thenCompose(
                            after ->
                                after.catalogVersion().equals(before.catalogVersion())
                                    ? completedFuture(selection)
                                    : expandInStore(filter, after, tries - 1)));
  }

  /** These tags with their parents and counts, in the same order. */
  CompletableFuture<List<CountedTag>> counted(List<Tag> tags, Map<TagId, TagCounts> counts) {
    List<TagId> ids = head().dueAt() == null ? List.of() : tags.stream().map(Tag::id).toList();
    return tags(tags.stream().map(Tag::parent).filter(Objects::nonNull).toList())
        .thenCombine(
            PendingCounts.read(repository, tenant(), ids),
            (parents, pending) ->
                tags.stream()
                    .map(
                        tag ->
                            new CountedTag(
                                tag,
                                Optional.ofNullable(tag.parent())
                                    .map(parents::get)
                                    .map(TagBrief::of)
                                    .orElse(null),
                                tenant().isSystem()
                                    ? null
                                    : counts.getOrDefault(tag.id(), TagCounts.ZERO),
                                pending.getOrDefault(tag.id(), 0L),
                                asOf()))
                    .toList());
  }

  /** Reserves memory until the question is answered. */
  void hold(long bytes) {
    memory.grow(bytes);
  }

  /**
   * Waits for the index and its applied times, since the store needs a read for each entity. It
   * reads the store only if there is no index.
   */
  <T> CompletableFuture<T> preferTimedIndex(
      Function<TenantIndex, T> fromIndex, Supplier<CompletableFuture<StoreResult<T>>> fromStore) {
    return indexes
        .whenTimed(tenant(), head(), fromIndex)
        .thenCompose(
            answer ->
                answer
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(
                        () ->
                            Futures.started(fromStore)
                                .exceptionallyCompose(QueryContext::overloadAsResult)
                                .thenCompose(
                                    result ->
                                        result.orElse(
                                            byStore ->
                                                failedFuture(
                                                    withoutIndex(
                                                        indexes.whyNotTimed(tenant()),
                                                        byStore))))));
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
                answer.orElseThrow(() -> withoutIndex(indexes.whyNotReady(tenant()), byStore)));
  }

  private static Refusal withoutIndex(String why, Refusal byStore) {
    return Code.OVERLOADED.refusal("%s, and %s", why, byStore.detail());
  }
}
