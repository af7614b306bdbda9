package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.LookAlikes;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.RankedTagger;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.DetailedEntity;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.query.index.Indexes;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.engine.internal.write.settle.Snapshot;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The entry point for every list and question. */
public final class Questions {
  private final TagRepository repository;
  private final BulkReads bulk;
  private final DocumentStore documents;
  private final NodeClock clock;
  private final MemoryBudget memory;
  private final Executor workers;

  private final SettledReads reads;
  private final Indexes indexes;
  private final WorkBudget workBudget;
  private final RunningMerges merges;

  public Questions(
      TagRepository repository,
      BulkReads bulk,
      DocumentStore documents,
      NodeClock clock,
      MemoryBudget memory,
      Executor workers,
      SettledReads reads,
      Indexes indexes,
      long workBudget) {
    this.repository = repository;
    this.bulk = bulk;
    this.documents = documents;
    this.clock = clock;
    this.memory = memory;
    this.workers = workers;

    this.reads = reads;
    this.indexes = indexes;
    this.workBudget = new WorkBudget(workBudget);
    this.merges = new RunningMerges(repository, documents, workers);
  }

  public CompletableFuture<Page<EntityRef>> entities(TenantId tenant, Search search) {
    return ask(
        tenant,
        EntityList.isIndexable(search) ? indexes.expectedHead(tenant).orElse(null) : null,
        context -> new EntityList(context, search).page());
  }

  public CompletableFuture<Page<RankedEntity>> rankedEntities(
      TenantId tenant, Search search, RankedEntity.By by) {
    return ask(tenant, context -> new RankedEntityList(context, search, by).page());
  }

  public CompletableFuture<List<DetailedEntity>> detailedEntities(
      TenantId tenant, List<EntityRef> entities) {
    return Failures.guarded(
        () ->
            memory
                .open(tenant, MemoryBudget.Use.REQUESTS)
                .during(
                    held ->
                        reads
                            .unsettled(tenant)
                            .thenCompose(snapshot -> begin(snapshot, held))
                            .thenCompose(
                                context -> new EntityDetails(context, reads).of(entities))));
  }

  public CompletableFuture<Page<RankedTagger>> rankedTaggers(TenantId tenant, TaggerSearch search) {
    return ask(tenant, context -> new RankedTaggerList(context, search).page());
  }

  public CompletableFuture<Page<Tagger>> taggers(TenantId tenant, TaggerSearch search) {
    return ask(tenant, context -> new TaggerList(context, search).page());
  }

  public CompletableFuture<Page<Facet>> facets(TenantId tenant, FacetSearch search) {
    return ask(tenant, context -> new FacetList(context, search).page());
  }

  public CompletableFuture<Page<SimilarEntity>> similar(TenantId tenant, Similar question) {
    return ask(tenant, context -> new SimilarList(context, question).page());
  }

  public CompletableFuture<Overlap> compare(TenantId tenant, Compare question) {
    return ask(tenant, context -> new Comparison(context).of(question));
  }

  public CompletableFuture<Page<NamedTagging>> taggings(TenantId tenant, TaggingSearch search) {
    return ask(tenant, context -> new TaggingList(context, search.requireAnswerable()).page());
  }

  public CompletableFuture<Page<CountedTag>> tags(TenantId tenant, TagSearch search) {
    return ask(tenant, context -> TagList.page(context, search));
  }

  public CompletableFuture<CountedTag> tag(TenantId tenant, TagRef ref) {
    return ask(
        tenant,
        context ->
            context
                .catalog()
                .require(ref)
                .thenCompose(
                    tag -> ListedTags.fromStore(new Slice<>(List.of(tag), null, null), context))
                .thenCompose(listed -> listed.counted(context))
                .thenApply(slice -> slice.items().get(0)));
  }

  public CompletableFuture<Page<LookAlikes>> lookAlikes(TenantId tenant, Paging paging) {
    return ask(tenant, context -> new LookAlikeList(context, paging).page());
  }

  public CompletableFuture<Page<Job>> jobs(TenantId tenant, JobSearch search) {
    var cursors =
        new Cursors(tenant, List.of(Cursors.Form.JOB_ID), () -> List.of("jobs", search.statuses()));
    return Failures.guarded(
        () -> {
          Bound from = cursors.start(search.paging());
          return new NewestJobs(repository, documents, clock, workers, tenant, search)
              .before(from == null ? null : from.parts().get(0))
              .thenApply(slice -> cursors.page(slice, null));
        });
  }

  private <T> CompletableFuture<T> ask(
      TenantId tenant, Function<QueryContext, CompletableFuture<T>> question) {
    return ask(tenant, null, question);
  }

  /** Given the head to expect, it works the answer out while the real head is being read. */
  private <T> CompletableFuture<T> ask(
      TenantId tenant,
      @Nullable Head expected,
      Function<QueryContext, CompletableFuture<T>> question) {
    return Failures.guarded(
        () ->
            memory
                .open(tenant, MemoryBudget.Use.REQUESTS)
                .during(
                    held -> {
                      Function<Snapshot, CompletableFuture<T>> answer =
                          snapshot -> begin(snapshot, held).thenCompose(question);
                      return expected == null
                          ? reads.snapshot(tenant).thenCompose(answer)
                          : answerAhead(tenant, expected, answer);
                    }));
  }

  /**
   * The early answer stands only if the store shows the expected head, with nothing due. Otherwise
   * the question is answered again, once the early attempt has left the index and the caches alone.
   */
  private <T> CompletableFuture<T> answerAhead(
      TenantId tenant, Head expected, Function<Snapshot, CompletableFuture<T>> answer) {
    CompletableFuture<Snapshot> actual = reads.snapshot(tenant);
    CompletableFuture<T> early =
        completedFuture(expected)
            .thenComposeAsync(head -> reads.assuming(tenant, head).thenCompose(answer), workers);
    return early
        .handle((value, failure) -> failure == null)
        .thenCompose(
            answered ->
                actual.thenCompose(
                    snapshot ->
                        answered && snapshot.isSettledAt(expected)
                            ? early
                            : answer.apply(snapshot)));
  }

  private CompletableFuture<QueryContext> begin(Snapshot snapshot, Reservation held) {
    return merges
        .at(snapshot.tenant(), snapshot.head())
        .thenApply(
            at ->
                new QueryContext(
                    repository,
                    bulk,
                    workers,
                    indexes,
                    workBudget,
                    new Snapshot(snapshot.tenant(), at.head(), snapshot.asOf(), snapshot.catalog()),
                    at.merges(),
                    held));
  }
}
