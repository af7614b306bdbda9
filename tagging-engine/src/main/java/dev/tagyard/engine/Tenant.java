package dev.tagyard.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.PolicyJson;
import dev.tagyard.api.rest.BulkJson;
import dev.tagyard.api.rest.OperationJson;
import dev.tagyard.api.rest.UndoJson;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.LookAlikes;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.RankedTagger;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.DetailedEntity;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.event.Subscription;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.support.async.Failures;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One tenant of an embedded {@link Tagyard}. */
public final class Tenant implements TenantApi {
  private final Engine engine;
  private final TenantId id;
  private final Caller caller;

  Tenant(Caller caller) {
    this.engine = caller.engine();
    this.id = caller.owner();
    this.caller = caller;
  }

  @Override
  public TenantId id() {
    return id;
  }

  @Override
  public Tenant as(String name) {
    return new Tenant(caller.as(name));
  }

  @Override
  public Tenant withIdempotencyKey(String key) {
    return new Tenant(caller.withKey(key));
  }

  @Override
  public Tags tags() {
    return new Tags(caller);
  }

  @Override
  public TenantFiles files() {
    return new TenantFiles(engine, id, caller.actor());
  }

  @Override
  public Rules rules() {
    return new Rules(caller);
  }

  @Override
  public Webhooks webhooks() {
    return new Webhooks(caller);
  }

  @Override
  public CompletableFuture<Entity> write(EntityRef entity, Operation operation, IfMatch ifMatch) {
    return caller
        .write("entity")
        .of(() -> OperationJson.describe(List.of(new BatchStep(operation, List.of(entity)))))
        .of(ifMatch)
        .run(
            request -> called().entityWrites().write(id, entity, operation, ifMatch, request),
            ids -> entity(entity));
  }

  @Override
  public CompletableFuture<List<BatchResult>> batch(List<BatchStep> steps) {
    return caller
        .write("batch")
        .of(() -> OperationJson.describe(steps))
        .run(
            request -> called().entityWrites().batch(id, steps, request),
            ids -> completedFuture(List.of()));
  }

  @Override
  public CompletableFuture<List<Entity>> lookup(List<EntityRef> entities) {
    return Failures.guarded(
        () -> {
          Limits.requireRequestWithin(Limits.ENTITIES_PER_CALL, entities.size(), "entities");
          return called().reads().entities(id, entities);
        });
  }

  @Override
  public CompletableFuture<List<DetailedEntity>> lookupWithTaggings(List<EntityRef> entities) {
    return Failures.guarded(
        () -> {
          Limits.requireRequestWithin(Limits.ENTITIES_PER_CALL, entities.size(), "entities");
          return called().questions().detailedEntities(id, List.copyOf(entities));
        });
  }

  @Override
  public CompletableFuture<Entity> entityAsOf(EntityRef entity, Instant time) {
    return called().past().asOf(id, entity, time);
  }

  @Override
  public CompletableFuture<Page<FeedEvent>> history(HistorySearch search) {
    return called().past().history(id, search);
  }

  @Override
  public CompletableFuture<EventPage> events(EventQuery query) {
    return engine.feed().page(id, query);
  }

  @Override
  public CompletableFuture<Subscription> subscribe(EventQuery query, Consumer<FeedEvent> listener) {
    return Failures.guarded(() -> engine.feed().subscribe(id, query, listener));
  }

  @Override
  public CompletableFuture<Follower> follow(EventQuery query) {
    return Failures.guarded(() -> engine.feed().follow(id, query));
  }

  @Override
  public CompletableFuture<Page<EntityRef>> entities(Search search) {
    return called().questions().entities(id, search);
  }

  @Override
  public CompletableFuture<Page<Tagger>> taggers(TaggerSearch search) {
    return called().questions().taggers(id, search);
  }

  @Override
  public CompletableFuture<Page<RankedEntity>> rankedEntities(Search search, RankedEntity.By by) {
    return called().questions().rankedEntities(id, search, by);
  }

  @Override
  public CompletableFuture<Page<RankedTagger>> rankedTaggers(TaggerSearch search) {
    return called().questions().rankedTaggers(id, search);
  }

  @Override
  public CompletableFuture<Page<LookAlikes>> lookAlikes(Paging paging) {
    return called().questions().lookAlikes(id, paging);
  }

  @Override
  public CompletableFuture<Page<Facet>> facets(FacetSearch search) {
    return called().questions().facets(id, search);
  }

  @Override
  public CompletableFuture<Page<SimilarEntity>> similar(Similar question) {
    return called().questions().similar(id, question);
  }

  @Override
  public CompletableFuture<Overlap> compare(Compare question) {
    return called().questions().compare(id, question);
  }

  @Override
  public CompletableFuture<Page<NamedTagging>> taggings(TaggingSearch search) {
    return called().questions().taggings(id, search);
  }

  @Override
  public CompletableFuture<TenantPolicy> policy() {
    return Failures.guarded(
        () -> engine.reads().catalog(id).thenApply(catalog -> catalog.settings().policy()));
  }

  @Override
  public CompletableFuture<TenantPolicy> setPolicy(TenantPolicy policy, IfMatch ifMatch) {
    return caller
        .write("set-policy")
        .of(policy, PolicyJson::write)
        .of(ifMatch)
        .run(
            request ->
                engine
                    .reads()
                    .settle(id)
                    .thenCompose(unused -> engine.jobs().setPolicy(id, request, policy, ifMatch)),
            ids -> completedFuture(policy));
  }

  @Override
  public CompletableFuture<Job> bulk(Bulk change) {
    return caller
        .write("bulk")
        .of(() -> BulkJson.write(change, false))
        .job(request -> engine.jobs().bulk(id, request, change));
  }

  @Override
  public CompletableFuture<Long> previewBulk(Bulk change) {
    return Failures.guarded(() -> called().jobs().previewBulk(id, caller.actor(), change));
  }

  @Override
  public CompletableFuture<Job> undo(Undo changes) {
    return caller
        .write("undo")
        .of(() -> UndoJson.write(changes, false))
        .job(request -> engine.undos().start(id, request, changes));
  }

  @Override
  public CompletableFuture<Long> previewUndo(Undo changes) {
    return Failures.guarded(() -> called().undos().preview(id, changes));
  }

  @Override
  public CompletableFuture<Job> cancelJob(String jobId) {
    return caller
        .write("cancel-job")
        .of(jobId)
        .job(request -> engine.jobs().cancel(id, request, jobId));
  }

  @Override
  public CompletableFuture<Job> removeTagger(String tagger) {
    return caller
        .write("remove-tagger")
        .of(tagger)
        .job(request -> engine.jobs().removeTagger(id, request, Tagger.of(tagger)));
  }

  @Override
  public CompletableFuture<Job> eraseEntity(EntityRef entity, IfMatch ifMatch) {
    return caller
        .write("erase-entity")
        .of(entity.toString())
        .of(ifMatch)
        .job(request -> engine.erasures().eraseEntity(id, request, entity, ifMatch));
  }

  @Override
  public CompletableFuture<Job> eraseTagger(String tagger) {
    return caller
        .write("erase-tagger")
        .of(tagger)
        .job(request -> engine.erasures().eraseTagger(id, request, Tagger.of(tagger)));
  }

  @Override
  public CompletableFuture<Job> erase() {
    return caller
        .write("erase-tenant")
        .run(
            request -> engine.erasures().eraseTenant(id, request),
            ids -> engine.jobs().get(TenantId.SYSTEM, ids.get(0)));
  }

  @Override
  public CompletableFuture<Page<Job>> jobs(JobSearch search) {
    return engine.questions().jobs(id, search);
  }

  @Override
  public CompletableFuture<Job> job(String jobId) {
    return Failures.guarded(() -> engine.jobs().get(id, jobId));
  }

  /** The engine, for a call that other tenants' imports give way to. */
  private Engine called() {
    engine.activity().noteCall(id);
    return engine;
  }
}
