package dev.tagyard.engine;

import dev.tagyard.api.json.PolicyJson;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.decision.SettingDecisions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.event.Subscription;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.catalog.Settings;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.write.Command;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One tenant's entities, tags and events. A write is all or none on one entity, and every read that
 * starts after it completes sees it, on any node. A refused write changes nothing.
 */
public final class Tenant {
  private final Engine engine;
  private final TenantId id;
  private final Actor actor;

  Tenant(Engine engine, TenantId id, Actor actor) {
    this.engine = engine;
    this.id = id;
    this.actor = actor;
  }

  public TenantId id() {
    return id;
  }

  /** The same tenant, with this caller as the actor of its events and as the default tagger. */
  public Tenant as(String caller) {
    return new Tenant(engine, id, Actor.caller(caller));
  }

  public Tags tags() {
    return new Tags(engine, id, actor);
  }

  public TenantFiles files() {
    return new TenantFiles(engine, id, actor);
  }

  public Rules rules() {
    return new Rules(engine, id, actor);
  }

  public Webhooks webhooks() {
    return new Webhooks(engine, id, actor);
  }

  public CompletableFuture<Entity> apply(EntityRef entity, Apply tags) {
    return write(entity, tags, IfMatch.ANY);
  }

  /** Makes these tags, or none, their tagger's whole set on the entity. */
  public CompletableFuture<Entity> replace(EntityRef entity, Apply tags) {
    return write(entity, new Replace(tags), IfMatch.ANY);
  }

  public CompletableFuture<Entity> remove(EntityRef entity, Remove tags) {
    return write(entity, tags, IfMatch.ANY);
  }

  /** Stores a JSON object that describes the entity to rules. */
  public CompletableFuture<Entity> putState(EntityRef entity, JsonText state) {
    return write(entity, new PutState(state), IfMatch.ANY);
  }

  /** Merges into the entity's state, as a JSON Merge Patch. */
  public CompletableFuture<Entity> patchState(EntityRef entity, JsonText patch) {
    return write(entity, new PatchState(patch), IfMatch.ANY);
  }

  /** Deletes the entity's taggings and state, and fires no rule. */
  public CompletableFuture<Entity> forget(EntityRef entity) {
    return write(entity, new Forget(), IfMatch.ANY);
  }

  /** Any write to one entity. It answers with the entity, its rules already applied. */
  public CompletableFuture<Entity> write(EntityRef entity, Operation operation, IfMatch ifMatch) {
    return Failures.guarded(
        () -> engine.entityWrites().write(id, entity, operation, ifMatch, actor));
  }

  /** Runs the steps in order, with a result for each operation on each entity. */
  public CompletableFuture<List<BatchResult>> batch(List<BatchStep> steps) {
    return Failures.guarded(() -> engine.entityWrites().batch(id, steps, actor));
  }

  /** An unknown entity has no tags. */
  public CompletableFuture<Entity> entity(EntityRef entity) {
    return lookup(List.of(entity)).thenApply(found -> found.get(0));
  }

  /** The entities, in the order asked. */
  public CompletableFuture<List<Entity>> lookup(List<EntityRef> entities) {
    return Failures.guarded(
        () -> {
          Limits.requireRequestWithin(Limits.ENTITIES_PER_CALL, entities.size(), "entities");
          return engine.reads().entities(id, entities);
        });
  }

  /**
   * One page of events. A position that is no longer kept, or is past the head, is {@code
   * cursor-expired}. Cancelling the future ends a long poll.
   */
  public CompletableFuture<EventPage> events(EventQuery query) {
    return engine.feed().page(id, query);
  }

  /**
   * Hands the listener each event after a position, whichever node committed it, in order and on a
   * thread where it may block. {@link Position#HEAD} is fixed by the time that the future
   * completes.
   */
  public CompletableFuture<Subscription> subscribe(Position from, Consumer<FeedEvent> listener) {
    return subscribe(EventQuery.from(from), listener);
  }

  /** The same, for the events that pass a query's filters. */
  public CompletableFuture<Subscription> subscribe(EventQuery query, Consumer<FeedEvent> listener) {
    return Failures.guarded(() -> engine.feed().subscribe(id, query, listener));
  }

  /**
   * As {@link #subscribe}, for a reader that must not block, and asks for each page when it is
   * ready.
   */
  public CompletableFuture<Follower> follow(EventQuery query) {
    return Failures.guarded(() -> engine.feed().follow(id, query));
  }

  /** The entities that a search selects. */
  public CompletableFuture<Page<EntityRef>> entities(Search search) {
    return engine.questions().entities(id, search);
  }

  /** As {@link #entities}, with all of each one's tags. The two share their cursors. */
  public CompletableFuture<Page<Entity>> expandedEntities(Search search) {
    return entities(search).thenCompose(page -> lookup(page.items()).thenApply(page::with));
  }

  public CompletableFuture<Page<Tagger>> taggers(TaggerSearch search) {
    return engine.questions().taggers(id, search);
  }

  /** The tags on the selected entities, whose number is the page's total. */
  public CompletableFuture<Page<Facet>> facets(FacetSearch search) {
    return engine.questions().facets(id, search);
  }

  /** The entities most like one, on a single page. */
  public CompletableFuture<Page<SimilarEntity>> similar(Similar question) {
    return engine.questions().similar(id, question);
  }

  public CompletableFuture<Overlap> compare(Compare question) {
    return engine.questions().compare(id, question);
  }

  public CompletableFuture<Page<NamedTagging>> taggings(TaggingSearch search) {
    return engine.questions().taggings(id, search);
  }

  public CompletableFuture<TenantPolicy> policy() {
    return Failures.guarded(
        () -> engine.reads().catalog(id).thenApply(catalog -> catalog.settings().policy()));
  }

  public CompletableFuture<TenantPolicy> setPolicy(TenantPolicy policy) {
    return setPolicy(policy, IfMatch.ANY);
  }

  /** Sets it only if the present policy has a {@link TenantPolicy#version}. */
  public CompletableFuture<TenantPolicy> setPolicy(TenantPolicy policy, IfMatch ifMatch) {
    Command<TenantPolicy> change =
        Command.alone(
            batch -> {
              if (SettingDecisions.setPolicy(batch.draft(), policy, ifMatch, actor)) {
                batch.put(DocumentKind.POLICY, Settings.POLICY_ID, PolicyJson.text(policy));
              }
              return policy;
            });
    return Failures.guarded(
        () -> engine.reads().settle(id).thenCompose(unused -> engine.writer().submit(id, change)));
  }

  /** Starts to remove all that a tagger has applied. */
  public CompletableFuture<Job> removeTagger(String tagger) {
    return Failures.guarded(() -> engine.jobs().removeTagger(id, actor, Tagger.of(tagger)));
  }

  /**
   * Starts to erase the tenant, events included. Its writes are refused until that is done, and the
   * job is {@linkplain Shared#job the system's}.
   */
  public CompletableFuture<Job> erase() {
    return Failures.guarded(() -> engine.jobs().erase(id, actor));
  }

  /** A page of the tenant's jobs, newest first. */
  public CompletableFuture<Page<Job>> jobs(JobSearch search) {
    return engine.questions().jobs(id, search);
  }

  public CompletableFuture<Job> job(String jobId) {
    return Failures.guarded(() -> engine.jobs().get(id, jobId));
  }
}
