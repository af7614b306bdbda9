package dev.tagyard.dynamodb;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Document;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TextForm;
import dev.tagyard.port.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Format 1's items, and the actions that turn them into format 2's. Events, hints, the list of
 * tenants and most index entries are the same in both, and stay where they are.
 */
final class FormatOne {
  /** The attribute that format 1's conditions compare, in a head and in a document. */
  static final String VERSION = "version";

  /** What {@link #fence} renames a head's version to. */
  static final String FENCED_VERSION = "fencedVersion";

  /** The indexes whose items are the same in both formats. */
  static final Set<Keyspace> UNCHANGED =
      Set.of(
          Keyspace.NAMES,
          Keyspace.ALIASES,
          Keyspace.TAGGED_ENTITIES,
          Keyspace.ENTITIES_OF_TAG,
          Keyspace.BY_TAGGER,
          Keyspace.APPLIED_WITH_TAG,
          Keyspace.APPLIED_BY_TAGGER,
          Keyspace.STARTS,
          Keyspace.ENDS,
          Keyspace.DUE);

  /**
   * An item at the front of the hint queue that a format-1 node cannot read. Its polls then fail,
   * so it starts no background work, and does not postpone the work that it would fail at.
   */
  static final Item HINT_QUEUE_FENCE = Item.at(new ItemKey(Layout.HINT_QUEUE, Layout.ALONE));

  /** What is migrated, in this order. A head that is being migrated stores the name. */
  enum Stage {
    TAGS,
    OWNERS,
    COUNTS,
    ENTITIES,
    TAGGINGS,
    /** Steps that a writer stored and never committed. */
    JOURNALS
  }

  private final Table table;
  private final TenantId tenant;

  FormatOne(Table table, TenantId tenant) {
    this.table = table;
    this.tenant = tenant;
  }

  static Head headIn(Item item) {
    return (item.has(FENCED_VERSION) ? item.with(VERSION, item.value(FENCED_VERSION)) : item)
        .as(TextForm.HEAD);
  }

  /**
   * Stops format-1 nodes from reading the head and from committing on it. It holds whatever the
   * version is, so a busy writer cannot starve it.
   */
  Action fence() {
    return Action.of(Action.Kind.RENAME, Item.at(Layout.head(tenant)).with(VERSION, FENCED_VERSION))
        .onlyIf(Condition.present(VERSION));
  }

  /** Converts a document in place, unless a format-1 node has swapped it since it was read. */
  Action convertDocument(Item stored) {
    Document document = stored.as(TextForm.DOCUMENT);
    RecordCodec<Document> codec = RecordCodec.DOCUMENT;
    return Action.put(Layout.itemOf(tenant, codec.keyOf(document), codec.encode(document)))
        .onlyIf(Condition.is(VERSION, document.version()));
  }

  /** The partition that has an item for each record of a stage. */
  String partitionOf(Stage stage) {
    return switch (stage) {
      case TAGS -> partitionOf(Keyspace.TAGS);
      case OWNERS -> partitionOf(Keyspace.NAME_OWNERS);
      case COUNTS -> partitionOf(Keyspace.COUNTS);
      case ENTITIES -> partitionOf(Keyspace.ENTITIES);
      case TAGGINGS -> partitionOf(Keyspace.APPLIED_BY_TAGGER);
      case JOURNALS -> Layout.journals(tenant);
    };
  }

  /**
   * What converts a page of a stage's partition. A record's old item is deleted after its other
   * actions, so a page that was partly converted can be converted again. It blocks.
   */
  List<Conversion> convert(Stage stage, List<Item> page) {
    List<Item> old = page.stream().filter(item -> !item.has(Layout.VALUE)).toList();
    Stream<Conversion> conversions =
        switch (stage) {
          case TAGS -> old.stream().map(this::convertTag);
          case OWNERS, JOURNALS ->
              old.stream().map(item -> new Conversion(List.of(), List.of(item)));
          case COUNTS -> old.stream().map(this::convertCounts);
          case ENTITIES -> recordsOf(page, this::entityKey).map(this::convertEntity);
          case TAGGINGS -> recordsOf(page, this::taggingKey).map(this::convertTagging);
        };
    return conversions.toList();
  }

  /** One record's writes in format 2, and the format-1 items that they replace. */
  record Conversion(List<Write> writes, List<Item> obsolete) {
    static Conversion of(Changes changes, List<Item> obsolete) {
      return new Conversion(
          changes.writes().stream()
              .filter(write -> !UNCHANGED.contains(write.key().keyspace()))
              .toList(),
          obsolete);
    }

    Stream<Action> actions(TenantId tenant) {
      return Stream.concat(
          writes.stream().map(write -> CommitActions.of(tenant, write)),
          obsolete.stream().map(Action::delete));
    }
  }

  private Conversion convertTag(Item stored) {
    var tags = List.of(Change.created(stored.as(TextForm.TAG)));
    return Conversion.of(new Changes(tags, List.of(), List.of(), List.of()), List.of(stored));
  }

  /** Format 1 kept the counts of a tag that was no longer in use. */
  private Conversion convertCounts(Item stored) {
    var counts = new TagCounts(stored.number("entities"), stored.number("taggings"));
    Write write =
        Write.put(Keyspace.COUNTS.key(stored.key().sort()), RecordCodec.encodeCounts(counts));
    return new Conversion(
        counts.equals(TagCounts.ZERO) ? List.of() : List.of(write), List.of(stored));
  }

  private Conversion convertEntity(Item stored) {
    var entities = List.of(Change.created(stored.as(TextForm.ENTITY)));
    return Conversion.of(new Changes(List.of(), entities, List.of(), List.of()), List.of(stored));
  }

  private Conversion convertTagging(Item stored) {
    Tagging tagging = stored.as(TextForm.TAGGING);
    String type = tagging.entity().type().value();
    String id = tagging.entity().id();
    String tag = tagging.tag().value();
    String tagger = tagging.tagger().id();
    List<Item> obsolete = new ArrayList<>();
    if (tagging.isActive()) {
      obsolete.add(Item.at(key("taggers-of-tag", tag, FlatKeys.join(List.of(tagger, type, id)))));
    }
    Instant due = tagging.dueAt();
    if (due != null) {
      String sort = FlatKeys.join(List.of(StoreKey.timePart(due), tag, tagger));
      obsolete.add(Item.at(key("due-of-entity", type + "#" + id, sort)));
    }
    obsolete.add(stored);
    return Conversion.of(
        new Changes(List.of(), List.of(), List.of(Change.created(tagging)), List.of()), obsolete);
  }

  private ItemKey entityKey(ItemKey entry) {
    EntityRef entity = Layout.scanKey(Keyspace.ENTITIES, entry).entity();
    return key("entity", entity.type() + "#" + entity.id(), Layout.ALONE);
  }

  private ItemKey taggingKey(ItemKey entry) {
    TaggingKey key = Layout.scanKey(Keyspace.APPLIED_BY_TAGGER, entry).tagging();
    return key(
        "of-entity",
        key.entity().type() + "#" + key.entity().id(),
        FlatKeys.join(List.of(key.tag().value(), key.tagger().id())));
  }

  private Stream<Item> recordsOf(List<Item> entries, UnaryOperator<ItemKey> recordKey) {
    List<ItemKey> keys = entries.stream().map(Item::key).map(recordKey).distinct().toList();
    return Futures.await(table.getAll(keys)).stream();
  }

  private String partitionOf(Keyspace keyspace) {
    return Layout.keyspace(tenant, keyspace.name());
  }

  private ItemKey key(String name, String partitionSuffix, String sort) {
    return new ItemKey(Layout.keyspace(tenant, name) + "#" + partitionSuffix, sort);
  }
}
