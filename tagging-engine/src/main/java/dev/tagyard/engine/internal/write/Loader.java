package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.decision.Records;
import dev.tagyard.domain.decision.Records.Agenda;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.catalog.Subtrees;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.ChunkedRead;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the domain the records that one attempt at a commit has fetched. When asked for another, it
 * records the key and throws {@link NotLoaded}, and the decision is run again after the next fetch.
 * The domain can thus read synchronously while the store is read in bulk.
 *
 * <p>A read may or may not see a commit that is still in flight. So that commit's records are taken
 * from the commit itself, and {@link RangeLoader} waits for it to land.
 */
public final class Loader implements Records {

  private final Sources sources;
  private final TenantId tenant;
  private final Head head;
  private final Catalog catalog;
  private final List<LiveRule> rules;
  private final FetchedRecords<TagRef, Tag> tags;
  private final FetchedRecords<EntityRef, EntitySummary> entities;
  private final FetchedRecords<TaggingKey, Tagging> taggings;
  private final RangeLoader ranges;
  private final FetchedRecords<StoreKey, Document> namedDocuments =
      new FetchedRecords<>(this::readDocuments);
  private final FetchedRecords<StoreKey, Receipt> receipts;
  private final BatchCounts counts;
  private final BatchMemory memory;
  private final int partSize;

  private @Nullable Map<TagId, List<TagId>> mergeSources;

  /** Where records are read from. */
  public record Sources(TagRepository repository, BulkReads bulk, DocumentStore documents) {}

  Loader(
      Sources sources,
      BatchPlanner.Request request,
      Catalog catalog,
      BatchCounts counts,
      BatchMemory memory,
      int partSize) {
    this.partSize = partSize;
    this.memory = memory;
    this.sources = sources;
    this.tenant = request.tenant();
    this.head = request.head();
    this.counts = counts;
    this.catalog = catalog;
    this.rules = catalog.rules();
    this.tags = new FetchedRecords<>(this::readTags);
    this.entities = new FetchedRecords<>(sources.bulk().entities(tenant));
    this.taggings = new FetchedRecords<>(sources.bulk().taggings(tenant));
    this.receipts = new FetchedRecords<>(Receipts.reader(sources.repository(), tenant));

    InFlight earlier = request.earlier();
    this.ranges =
        new RangeLoader(
            sources, tenant, earlier == null ? completedFuture(null) : earlier.landed(), partSize);
    if (earlier != null) {
      keep(earlier.commit().changes());
    }
  }

  private void keep(Changes changes) {
    Receipts.forEachIn(changes, receipts::keep);
    changes.entities().forEach(change -> entities.keep(change.latest().entity(), change.after()));
    changes.taggings().forEach(change -> taggings.keep(change.latest().key(), change.after()));
    for (Change<Document> change : changes.documents()) {
      Document document = change.latest();
      namedDocuments.keep(Keyspace.DOCUMENTS.key(document.kind(), document.id()), change.after());
    }
    for (Change<Tag> created : changes.tags()) {
      Tag tag = created.latest();
      tags.keep(tag.id(), tag);
      tag.names().forEach(name -> tags.keep(name, tag));
    }
  }

  void want(Command<?> command) {
    Optional.ofNullable(command.entity()).ifPresent(entities::want);
    command.tags().forEach(tags::want);
    command.receipts().forEach(receipts::want);
  }

  /** Whether the entity that the command writes, if any, is loaded. */
  boolean hasEntityOf(Command<?> command) {
    EntityRef entity = command.entity();
    return entity == null || entities.has(entity);
  }

  /** What is wanted so far must be fetched. What is wanted later is fetched if there is room. */
  void requireWanted() {
    all().forEach(FetchedRecords::requireWanted);
  }

  /** The least that the wanted keys and taggings will take. */
  long wantedBytes() {
    return (ranges.expectedKeys() + taggings.wantedCount()) * Footprint.KEY;
  }

  /**
   * Fetches what is wanted, in one round. Returns false if what is required did not fit in memory.
   */
  CompletableFuture<Boolean> fetch(long aheadBytes) {
    if (!memory.tryUse(ranges.expectedKeys() * Footprint.KEY)) {
      return completedFuture(false);
    }
    ranges.forgetExpectedKeys();
    return Futures.all(all().map(kind -> kind.fetchWanted(memory, aheadBytes)).toList())
        .thenApply(fitted -> !fitted.contains(false));
  }

  Optional<Receipt> receipt(StoreKey key) {
    return receipts.one(key);
  }

  List<StoreKey> scan(Range range) {
    return ranges.page(range);
  }

  List<Document> documents(DocumentKind kind) {
    return kind.isSetting() ? catalog.settings().documents(kind) : ranges.documents(kind);
  }

  @Override
  public TenantId tenant() {
    return tenant;
  }

  @Override
  public TenantPolicy policy() {
    return catalog.settings().policy();
  }

  @Override
  public List<LiveRule> rules() {
    return rules;
  }

  @Override
  public long tagCount() {
    return head.tagCount();
  }

  @Override
  public Map<TagRef, Tag> tags(Collection<? extends TagRef> refs) {
    return tags.get(refs);
  }

  @Override
  public Map<TagId, Subtree> subtrees(Collection<TagId> ids) {
    return namedDocuments.get(ids.stream().map(Subtrees::keyOf).toList()).values().stream()
        .collect(Collectors.toMap(document -> new TagId(document.id()), Subtrees::read));
  }

  @Nullable Document document(DocumentKind kind, String id) {
    return namedDocuments.one(Keyspace.DOCUMENTS.key(kind.word(), id)).orElse(null);
  }

  @Override
  public EntitySummary entity(EntityRef entity) {
    return entities.one(entity).orElseGet(() -> EntitySummary.unknown(entity));
  }

  @Override
  public Map<TaggingKey, Tagging> taggings(Collection<TaggingKey> keys) {
    // The summary already says that there is no tagging of a tag that it does not count.
    return taggings.get(keys.stream().filter(key -> isStored(key.entity(), key.tag())).toList());
  }

  @Override
  public List<TaggingKey> keysOf(EntityRef entity) {
    return ranges.keysIn(
        entity(entity),
        entity(entity).tallies().isEmpty()
            ? List.of()
            : List.of(Range.of(Keyspace.OF_ENTITY, entity.type().value(), entity.id())));
  }

  @Override
  public List<TaggingKey> keysOf(EntityRef entity, Collection<TagId> ofTags) {
    return ranges.keysIn(
        entity(entity),
        ofTags.stream()
            .filter(tag -> isStored(entity, tag))
            .map(
                tag ->
                    Range.of(Keyspace.OF_ENTITY, entity.type().value(), entity.id(), tag.value()))
            .toList());
  }

  @Override
  public List<TaggingKey> activeKeysOf(EntityRef entity, Collection<TagId> ofTags) {
    return ranges.keysIn(
        entity(entity),
        ofTags.stream()
            .filter(entity(entity)::has)
            .map(
                tag ->
                    Range.of(
                        Keyspace.ENTITIES_OF_TAG, tag.value(), entity.type().value(), entity.id()))
            .toList());
  }

  @Override
  public int partSize() {
    return partSize;
  }

  @Override
  public Agenda agenda(EntityRef entity, Instant now) {
    return ranges.agenda(entity(entity), now);
  }

  @Override
  public Set<EntityType> typesTagged(TagId tag) {
    return ranges.types(tag);
  }

  @Override
  public Optional<String> webhookNaming(TagId tag) {
    return NamedTags.firstNaming(documents(DocumentKind.WEBHOOK), tag);
  }

  @Override
  public Optional<String> jobNaming(TagId tag) {
    return NamedTags.firstNaming(documents(DocumentKind.RUNNING_JOB), tag);
  }

  @Override
  public List<TagId> mergeSources(TagId target) {
    if (mergeSources == null) {
      mergeSources = NamedTags.mergeSources(documents(DocumentKind.RUNNING_JOB));
    }
    return mergeSources.getOrDefault(target, List.of());
  }

  private boolean isStored(EntityRef entity, TagId tag) {
    return entity(entity).tally(tag).stored() > 0;
  }

  private Stream<FetchedRecords<?, ?>> all() {
    return Stream.of(
            Stream.of(entities, tags, taggings), ranges.all(), Stream.of(receipts, namedDocuments))
        .flatMap(kinds -> kinds);
  }

  /**
   * Also keeps each tag under its id, by which it will be asked for next. A tag that is asked for
   * by name is about to be applied or removed, so its counts are fetched in the same round.
   */
  private CompletableFuture<Void> readTags(
      Collection<TagRef> refs, ChunkedRead.Sink<TagRef, Tag> sink) {
    List<TagId> named = new ArrayList<>();
    return catalog
        .tagsInChunks(sources.bulk())
        .read(
            refs,
            (asked, found, bytes) -> {
              found.forEach(
                  (ref, tag) -> {
                    tags.keep(tag.id(), tag);
                    if (ref instanceof TagName) {
                      named.add(tag.id());
                    }
                  });
              return sink.accept(asked, found, bytes);
            })
        .thenCompose(unused -> counts.fetch(named));
  }

  private CompletableFuture<Void> readDocuments(
      Collection<StoreKey> keys, ChunkedRead.Sink<StoreKey, Document> sink) {
    return sources
        .repository()
        .get(tenant, Keyspace.DOCUMENTS, Set.copyOf(keys))
        .thenAccept(
            found -> {
              Map<StoreKey, Document> decoded = new HashMap<>();
              found.forEach(
                  (key, value) -> decoded.put(key, RecordCodec.DOCUMENT.decode(key, value)));
              sink.accept(Set.copyOf(keys), decoded, (long) Footprint.KEY * keys.size());
            });
  }
}
