package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.api.json.EventJson;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A tenant's records as they were at one head, kept in a temporary file. {@link SnapshotReader}
 * makes it. One that was read from a position may hold only what has changed since, and all the
 * documents.
 */
public final class TenantSnapshot implements AutoCloseable {
  private final Spool spool;
  private final SnapshotRecords<TagId, Tag> tags;
  private final SnapshotRecords<EntityRef, EntitySummary> entities;
  private final SnapshotRecords<TaggingKey, Tagging> taggings;
  private final Spool.Table<Document> documents;
  private final Spool.Table<Envelope> events;
  private final TagCountTable counts;
  private final TenantId id;

  private Head head = Head.EMPTY;
  private ReadPosition position;
  private long floor;
  private boolean whole;

  TenantSnapshot(Spool spool, TenantId id, ReadPosition start) {
    this.spool = spool;
    this.tags =
        new SnapshotRecords<>(
            spool,
            spool.table(Keyspace.TAGS, RecordCodec.TAG),
            Tag::id,
            TenantSnapshot::keyOf,
            key -> new TagId(key.get(0)));
    this.entities =
        new SnapshotRecords<>(
            spool,
            spool.table(Keyspace.ENTITIES, RecordCodec.ENTITY),
            EntitySummary::entity,
            TenantSnapshot::keyOf,
            TenantSnapshot::entityOf);
    this.taggings =
        new SnapshotRecords<>(
            spool,
            spool.table(Keyspace.OF_ENTITY, RecordCodec.TAGGING),
            Tagging::key,
            TenantSnapshot::keyOf,
            TenantSnapshot::taggingOf);
    this.documents = spool.table(Keyspace.DOCUMENTS, RecordCodec.DOCUMENT);
    this.events = spool.eventTable();
    this.counts = new TagCountTable(spool);
    this.id = id;
    this.position = start;
  }

  public TenantId id() {
    return id;
  }

  /** Its temporary file, for further tables that are deleted with it. */
  public Spool spool() {
    return spool;
  }

  public Head head() {
    return head;
  }

  public ReadPosition position() {
    return position;
  }

  /** The last sequence that had been trimmed from the log. */
  public long floor() {
    return floor;
  }

  public SnapshotRecords<TagId, Tag> tags() {
    return tags;
  }

  /** The tags, by name. */
  public Stream<Tag> tagsByName() {
    Spool.Table<Tag> sorted = spool.table(Keyspace.TAGS, RecordCodec.TAG);
    tags.all().forEach(tag -> sorted.put(List.of(tag.name().value(), tag.id().value()), tag));
    return sorted.values();
  }

  /** The stored counts of its own tags and of the system's. */
  public TagCountTable counts() {
    return counts;
  }

  public SnapshotRecords<EntityRef, EntitySummary> entities() {
    return entities;
  }

  public SnapshotRecords<TaggingKey, Tagging> taggings() {
    return taggings;
  }

  public Stream<Tagging> taggingsOf(EntityRef entity) {
    return taggings.under(keyOf(entity));
  }

  /** The documents of every kind, by kind and id. */
  public Stream<Document> documents() {
    return documents.values();
  }

  public Optional<Document> document(String kind, String documentId) {
    return documents.get(List.of(kind, documentId));
  }

  /** The events above the floor, in order. */
  public Stream<Envelope> events() {
    return events.values().filter(event -> event.sequence() > floor);
  }

  public Optional<Envelope> event(long sequence) {
    return events.get(List.of(EventJson.sequence(sequence)));
  }

  /** Whether it holds every record and event, and not only those that have changed. */
  public boolean isWhole() {
    return whole;
  }

  /** Makes the records that only a copy has count as deleted from this whole snapshot. */
  public void compareWith(StoredTenant copy) {
    copy.names().forEach(names -> copy.tagsOf(names).forEach(tags::deleteUnlessHeld));
    EntityReader.run(copy, entities::deleteUnlessHeld, taggings::deleteUnlessHeld);
  }

  @Override
  public void close() {
    spool.close();
  }

  void markWhole() {
    whole = true;
  }

  void add(Envelope event) {
    events.put(List.of(EventJson.sequence(event.sequence())), event);
  }

  void replaceDocuments(DocumentKind kind, Stream<Document> current) {
    documents
        .under(List.of(kind.word()))
        .map(Document::id)
        .toList()
        .forEach(id -> documents.remove(List.of(kind.word(), id)));
    current.forEach(document -> documents.put(List.of(document.kind(), document.id()), document));
  }

  void moveTo(Head newHead, ReadPosition newPosition, long newFloor) {
    head = newHead;
    position = newPosition;
    floor = newFloor;
  }

  private static List<String> keyOf(TagId tag) {
    return List.of(tag.value());
  }

  private static List<String> keyOf(EntityRef entity) {
    return List.of(entity.type().value(), entity.id());
  }

  private static List<String> keyOf(TaggingKey key) {
    EntityRef entity = key.entity();
    return List.of(entity.type().value(), entity.id(), key.tag().value(), key.tagger().id());
  }

  private static EntityRef entityOf(List<String> key) {
    return EntityRef.of(key.get(0), key.get(1));
  }

  private static TaggingKey taggingOf(List<String> key) {
    return new TaggingKey(entityOf(key), new TagId(key.get(2)), Tagger.of(key.get(3)));
  }
}
