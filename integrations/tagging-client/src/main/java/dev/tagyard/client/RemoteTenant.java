package dev.tagyard.client;

import dev.tagyard.api.FilesApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.PolicyJson;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.api.rest.AnswerJson;
import dev.tagyard.api.rest.BulkJson;
import dev.tagyard.api.rest.EntityJson;
import dev.tagyard.api.rest.Expansion;
import dev.tagyard.api.rest.FeedJson;
import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.api.rest.HistoryParameters;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.api.rest.PageJson;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.api.rest.QuestionParameters;
import dev.tagyard.api.rest.UndoJson;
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
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The calls under {@code /v1/tenants/{tenant}}. */
final class RemoteTenant extends RemoteNamespace implements TenantApi {
  private final TenantId id;
  private final RemoteWrites writes;

  RemoteTenant(TenantId id, Resource resource) {
    super(resource);
    this.id = id;
    this.writes = new RemoteWrites(resource, this::entity);
  }

  @Override
  public TenantId id() {
    return id;
  }

  @Override
  public TenantApi as(String caller) {
    return new RemoteTenant(id, resource.as(caller));
  }

  @Override
  public TenantApi withIdempotencyKey(String key) {
    return new RemoteTenant(id, resource.withKey(key));
  }

  @Override
  public FilesApi files() {
    return new RemoteFiles(resource);
  }

  @Override
  public CompletableFuture<Entity> write(EntityRef entity, Operation operation, IfMatch ifMatch) {
    return writes.write(entity, operation, ifMatch);
  }

  @Override
  public CompletableFuture<List<BatchResult>> batch(List<BatchStep> steps) {
    return writes.batch(steps);
  }

  @Override
  public CompletableFuture<List<Entity>> lookup(List<EntityRef> entities) {
    List<EntityRef> sent = List.copyOf(entities);
    return resource
        .query("lookup")
        .json(() -> EntityJson.writeLookup(new EntityJson.Lookup(sent, Set.of())))
        .send(reply -> PageJson.readItems(reply, EntityJson::read));
  }

  @Override
  public CompletableFuture<List<DetailedEntity>> lookupWithTaggings(List<EntityRef> entities) {
    var lookup = new EntityJson.Lookup(List.copyOf(entities), Set.of(Expansion.TAGGINGS));
    return resource
        .query("lookup")
        .json(() -> EntityJson.writeLookup(lookup))
        .send(reply -> PageJson.readItems(reply, EntityJson::readDetailed));
  }

  @Override
  public CompletableFuture<Entity> entityAsOf(EntityRef entity, Instant time) {
    return resource
        .entity(entity)
        .get()
        .query(() -> new ParameterList().add(HistoryParameters.AS_OF, time))
        .send(EntityJson::read);
  }

  @Override
  public CompletableFuture<Page<FeedEvent>> history(HistorySearch search) {
    return resource
        .entity(search.entity())
        .get("history")
        .query(() -> HistoryParameters.write(search))
        .page(FeedJson::readEvent);
  }

  @Override
  public CompletableFuture<EventPage> events(EventQuery query) {
    return resource
        .get("events")
        .query(() -> FeedJson.writeQuery(query))
        .serverWait(query.maxWait())
        .sendWithTime(FeedJson::readPage);
  }

  @Override
  public CompletableFuture<Subscription> subscribe(EventQuery query, Consumer<FeedEvent> listener) {
    return follow(query)
        .thenApply(
            follower ->
                RemoteSubscription.start(follower, listener, resource.transport().threads()));
  }

  @Override
  public CompletableFuture<Follower> follow(EventQuery query) {
    return RemoteFollower.start(this, query, resource.transport());
  }

  @Override
  public CompletableFuture<Page<EntityRef>> entities(Search search) {
    return resource
        .query("search")
        .json(() -> QuestionParameters.write(search).toJson())
        .page(TaggingJson::readEntity);
  }

  @Override
  public CompletableFuture<Page<Tagger>> taggers(TaggerSearch search) {
    return resource
        .get("taggers")
        .query(() -> QuestionParameters.write(search))
        .page(tagger -> Tagger.of(AnswerJson.readId(tagger)));
  }

  @Override
  public CompletableFuture<Page<RankedEntity>> rankedEntities(Search search, RankedEntity.By by) {
    return resource
        .query("search")
        .json(() -> QuestionParameters.write(search, by).toJson())
        .page(AnswerJson::readRankedEntity);
  }

  @Override
  public CompletableFuture<Page<RankedTagger>> rankedTaggers(TaggerSearch search) {
    return resource
        .get("taggers")
        .query(() -> QuestionParameters.writeRanked(search))
        .page(AnswerJson::readRankedTagger);
  }

  @Override
  public CompletableFuture<Page<LookAlikes>> lookAlikes(Paging paging) {
    return resource
        .get("tag-duplicates")
        .query(() -> new ParameterList().add(paging))
        .sendWithTime(
            (page, asOf) ->
                PageJson.read(page, group -> AnswerJson.readLookAlikes(group, asOf), asOf));
  }

  @Override
  public CompletableFuture<Page<Facet>> facets(FacetSearch search) {
    return resource
        .get("facets")
        .query(() -> QuestionParameters.write(search))
        .page(AnswerJson::readFacet);
  }

  @Override
  public CompletableFuture<Page<NamedTagging>> taggings(TaggingSearch search) {
    return resource
        .get("taggings")
        .query(() -> QuestionParameters.write(search))
        .page(TaggingJson::read);
  }

  @Override
  public CompletableFuture<Page<SimilarEntity>> similar(Similar question) {
    return resource
        .entity(question.entity())
        .get("similar")
        .query(() -> QuestionParameters.write(question))
        .page(AnswerJson::readSimilar);
  }

  @Override
  public CompletableFuture<Overlap> compare(Compare question) {
    return resource
        .get("compare")
        .query(() -> QuestionParameters.write(question))
        .sendWithTime(AnswerJson::readOverlap);
  }

  @Override
  public CompletableFuture<TenantPolicy> policy() {
    return resource.get("policy").send(PolicyJson::readReply);
  }

  @Override
  public CompletableFuture<TenantPolicy> setPolicy(TenantPolicy policy, IfMatch ifMatch) {
    return resource
        .write("PUT", "policy")
        .headers(HeaderValues.writeIfMatch(ifMatch))
        .json(policy, PolicyJson::write)
        .send(PolicyJson::readReply);
  }

  @Override
  public CompletableFuture<Job> bulk(Bulk change) {
    return writes.bulk(change);
  }

  @Override
  public CompletableFuture<Long> previewBulk(Bulk change) {
    return writes.previewBulk(change);
  }

  @Override
  public CompletableFuture<Job> undo(Undo changes) {
    return resource
        .write("POST", "undo")
        .json(() -> UndoJson.write(changes, false))
        .send(JobJson::read);
  }

  @Override
  public CompletableFuture<Long> previewUndo(Undo changes) {
    return resource
        .query("undo")
        .json(() -> UndoJson.write(changes, true))
        .send(BulkJson::readMatched);
  }

  @Override
  public CompletableFuture<Job> cancelJob(String jobId) {
    return resource.write("DELETE", "jobs", jobId).send(JobJson::read);
  }

  @Override
  public CompletableFuture<Job> removeTagger(String tagger) {
    return resource.write("DELETE", "taggers", tagger).send(JobJson::read);
  }

  @Override
  public CompletableFuture<Job> eraseEntity(EntityRef entity, IfMatch ifMatch) {
    return erasing(resource.entity(entity))
        .headers(HeaderValues.writeIfMatch(ifMatch))
        .send(JobJson::read);
  }

  @Override
  public CompletableFuture<Job> eraseTagger(String tagger) {
    return erasing(resource.child("taggers", tagger)).send(JobJson::read);
  }

  @Override
  public CompletableFuture<Job> erase() {
    return resource.write("DELETE").send(JobJson::read);
  }

  private static Request erasing(Resource subject) {
    return subject.write("DELETE").query(() -> new ParameterList().add("erase", true));
  }
}
