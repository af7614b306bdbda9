package dev.tagyard.api;

import dev.tagyard.domain.JsonText;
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
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.DetailedEntity;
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
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's entities, tags and events. A write is all or none on one entity, and every read that
 * starts after it completes sees it, on any node. A refused write changes nothing.
 */
public interface TenantApi extends NamespaceApi {
  TenantId id();

  /** The same tenant, with this caller as the actor of its events and as the default tagger. */
  TenantApi as(String caller);

  /**
   * The same tenant, for one write that can be repeated safely: any write but an import. For 24
   * hours after it succeeds, the same call with this key changes nothing, on any node, and gives
   * the same ids. A repeat finishes a batch that was interrupted. Another write with this key is
   * {@code idempotency-key-reused}.
   *
   * <p>Each caller has keys of its own. Embedded, that is whom {@link #as} has named so far; in a
   * client, it is the holder of the credentials.
   *
   * @param key 1-255 characters; any other throws a refusal
   */
  TenantApi withIdempotencyKey(String key);

  FilesApi files();

  default CompletableFuture<Entity> apply(EntityRef entity, Apply tags) {
    return write(entity, tags, IfMatch.ANY);
  }

  /** Makes these tags, or none, their tagger's whole set on the entity. */
  default CompletableFuture<Entity> replace(EntityRef entity, Apply tags) {
    return write(entity, new Replace(tags), IfMatch.ANY);
  }

  default CompletableFuture<Entity> remove(EntityRef entity, Remove tags) {
    return write(entity, tags, IfMatch.ANY);
  }

  /** Stores a JSON object that describes the entity to rules. */
  default CompletableFuture<Entity> putState(EntityRef entity, JsonText state) {
    return write(entity, new PutState(state), IfMatch.ANY);
  }

  /** Stores a map as the entity's state, converted by {@link JsonValues}. */
  default CompletableFuture<Entity> putState(EntityRef entity, Map<String, ?> state) {
    return putState(entity, JsonValues.of(state));
  }

  /** Stores a record as the entity's state, converted by {@link JsonValues}. */
  default CompletableFuture<Entity> putState(EntityRef entity, Record state) {
    return putState(entity, JsonValues.of(state));
  }

  /** Merges a map into the entity's state. A null value removes its field. */
  default CompletableFuture<Entity> patchState(
      EntityRef entity, Map<String, ? extends @Nullable Object> patch) {
    return patchState(entity, JsonValues.of(patch));
  }

  /** Merges a record into the entity's state. A null component removes its field. */
  default CompletableFuture<Entity> patchState(EntityRef entity, Record patch) {
    return patchState(entity, JsonValues.of(patch));
  }

  /** Merges into the entity's state, as a JSON Merge Patch. */
  default CompletableFuture<Entity> patchState(EntityRef entity, JsonText patch) {
    return write(entity, new PatchState(patch), IfMatch.ANY);
  }

  /** Deletes the entity's taggings and state, and fires no rule. */
  default CompletableFuture<Entity> forget(EntityRef entity) {
    return write(entity, new Forget(), IfMatch.ANY);
  }

  /** Any write to one entity. Returns the entity as it is after its rules have run. */
  CompletableFuture<Entity> write(EntityRef entity, Operation operation, IfMatch ifMatch);

  /** Runs the steps in order, with a result for each operation on each entity. */
  CompletableFuture<List<BatchResult>> batch(List<BatchStep> steps);

  /** An unknown entity has no tags. */
  default CompletableFuture<Entity> entity(EntityRef entity) {
    return lookup(List.of(entity)).thenApply(found -> found.get(0));
  }

  /**
   * The tags that an entity had at a past time, under their present names, and a null state. A time
   * before the oldest event that is kept is {@code cursor-expired}.
   */
  CompletableFuture<Entity> entityAsOf(EntityRef entity, Instant time);

  /** A page of an entity's events, newest first. */
  CompletableFuture<Page<FeedEvent>> history(HistorySearch search);

  /** The entities, in the order asked. */
  CompletableFuture<List<Entity>> lookup(List<EntityRef> entities);

  /** As {@link #lookup}, with each one's taggings. */
  CompletableFuture<List<DetailedEntity>> lookupWithTaggings(List<EntityRef> entities);

  /**
   * One page of events. A position that is no longer kept, or is past the head, is {@code
   * cursor-expired}. Cancelling the future ends a long poll.
   */
  CompletableFuture<EventPage> events(EventQuery query);

  /**
   * Calls the listener with each event after a position, whichever node committed it, in order and
   * on a thread where it may block. {@link Position#HEAD} is fixed by the time that the future
   * completes.
   */
  default CompletableFuture<Subscription> subscribe(Position from, Consumer<FeedEvent> listener) {
    return subscribe(EventQuery.from(from), listener);
  }

  /** The same, for the events that pass a query's filters. */
  CompletableFuture<Subscription> subscribe(EventQuery query, Consumer<FeedEvent> listener);

  /**
   * As {@link #subscribe}, for a reader that must not block, and asks for each page when it is
   * ready.
   */
  CompletableFuture<Follower> follow(EventQuery query);

  /** The entities that a search selects. */
  CompletableFuture<Page<EntityRef>> entities(Search search);

  /** As {@link #entities}, with all of each one's tags. The two share their cursors. */
  default CompletableFuture<Page<Entity>> expandedEntities(Search search) {
    return entities(search).thenCompose(page -> lookup(page.items()).thenApply(page::with));
  }

  /**
   * The same entities, by when or how often they were tagged. The search's order reverses the whole
   * list.
   */
  CompletableFuture<Page<RankedEntity>> rankedEntities(Search search, RankedEntity.By by);

  CompletableFuture<Page<Tagger>> taggers(TaggerSearch search);

  /** The same taggers, those with the most taggings in scope first. */
  CompletableFuture<Page<RankedTagger>> rankedTaggers(TaggerSearch search);

  /** The groups of live tags that look alike, the most used first. */
  CompletableFuture<Page<LookAlikes>> lookAlikes(Paging paging);

  /** The tags on the selected entities, whose number is the page's total. */
  CompletableFuture<Page<Facet>> facets(FacetSearch search);

  /** The entities most like one, on a single page. */
  CompletableFuture<Page<SimilarEntity>> similar(Similar question);

  CompletableFuture<Overlap> compare(Compare question);

  CompletableFuture<Page<NamedTagging>> taggings(TaggingSearch search);

  CompletableFuture<TenantPolicy> policy();

  default CompletableFuture<TenantPolicy> setPolicy(TenantPolicy policy) {
    return setPolicy(policy, IfMatch.ANY);
  }

  /** Sets it only if the present policy has a {@link TenantPolicy#version}. */
  CompletableFuture<TenantPolicy> setPolicy(TenantPolicy policy, IfMatch ifMatch);

  /**
   * Starts to apply or remove tags on every entity that a search selects. Each entity is tested in
   * the commit that changes it.
   */
  CompletableFuture<Job> bulk(Bulk change);

  /** How many entities a bulk change would select now. It changes nothing. */
  CompletableFuture<Long> previewBulk(Bulk change);

  /**
   * Starts to take changes back. A tagging that has changed since is left as it is, and counted in
   * the job's {@code skipped}.
   */
  CompletableFuture<Job> undo(Undo changes);

  /** How many changes to taggings an undo would take back, or skip. It changes nothing. */
  CompletableFuture<Long> previewUndo(Undo changes);

  /**
   * Stops a bulk change or an undo, which then changes nothing more. What it has done stays. A job
   * that has already ended is returned as it is.
   */
  CompletableFuture<Job> cancelJob(String id);

  /** Starts to remove all that a tagger has applied. */
  CompletableFuture<Job> removeTagger(String tagger);

  /**
   * Starts to delete an entity, and to redact its id and its taggings' metadata from the tenant's
   * events and jobs. It cannot be undone.
   */
  default CompletableFuture<Job> eraseEntity(EntityRef entity) {
    return eraseEntity(entity, IfMatch.ANY);
  }

  /** Starts it only if the entity has a {@link Entity#version}. */
  CompletableFuture<Job> eraseEntity(EntityRef entity, IfMatch ifMatch);

  /**
   * Starts to remove a tagger's taggings, and to redact their metadata and that id, as a tagger or
   * an actor, from the tenant's events and jobs. It cannot be undone.
   */
  CompletableFuture<Job> eraseTagger(String tagger);

  /**
   * Starts to erase the tenant, events included. Its writes are refused until that is done, and the
   * job is {@linkplain SystemApi the system's}.
   */
  CompletableFuture<Job> erase();
}
