package dev.tagyard.port;

import static dev.tagyard.port.Keyspace.Part.ID;
import static dev.tagyard.port.Keyspace.Part.NAME;
import static dev.tagyard.port.Keyspace.Part.TAG;
import static dev.tagyard.port.Keyspace.Part.TAGGER;
import static dev.tagyard.port.Keyspace.Part.TEXT;
import static dev.tagyard.port.Keyspace.Part.TIME;
import static dev.tagyard.port.Keyspace.Part.TYPE;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.tagging.Tagging;
import java.util.List;

/**
 * A set of keys, with or without values, that a store keeps for each tenant. The constants hold the
 * records and their indexes. The engine defines more, so an adapter must store any keyspace by its
 * description alone. A description is part of the storage format, and never changes.
 *
 * @param number 1 to 127, for a store that wants a short identifier
 * @param name 1-32 of {@code a-z -}, for one that wants a readable identifier
 * @param partitionParts how many leading parts every {@link Range#prefix} fixes, so that a store
 *     may partition by them
 * @param parts what a key is made of, most significant first
 */
public record Keyspace(int number, String name, Kind kind, int partitionParts, List<Part> parts) {
  /** The highest {@link #number}. A store may rely on it to find all of a tenant's keys. */
  public static final int MAX_NUMBER = 127;

  /** Tags by id. */
  public static final Keyspace TAGS = records(1, "tags", TAG);

  /** The id of the tag that has each name or alias. */
  public static final Keyspace NAME_OWNERS = records(2, "owners", NAME);

  /** The counts of each tag that is in use, whether or not this tenant stores the tag. */
  public static final Keyspace COUNTS = records(3, "counts", TAG);

  /** Entities' summaries. */
  public static final Keyspace ENTITIES = orderedRecords(4, "entities", 0, TYPE, ID);

  /** Taggings of any status, by entity. */
  public static final Keyspace OF_ENTITY = orderedRecords(5, "of-entity", 2, TYPE, ID, TAG, TAGGER);

  /** Documents by kind and id. */
  public static final Keyspace DOCUMENTS = orderedRecords(6, "documents", 0, TEXT, TEXT);

  /** Tags by name. */
  public static final Keyspace NAMES = index(7, "names", 0, NAME, TAG);

  /** Tags by each alias. */
  public static final Keyspace ALIASES = index(8, "aliases", 0, NAME, TAG);

  /** Entities with an active tagging. */
  public static final Keyspace TAGGED_ENTITIES = index(9, "tagged-entities", 0, TYPE, ID);

  /** One tag's active taggings, by entity. */
  public static final Keyspace ENTITIES_OF_TAG =
      index(10, "entities-of-tag", 1, TAG, TYPE, ID, TAGGER);

  /** All active taggings, by tagger and then entity. */
  public static final Keyspace BY_TAGGER = index(11, "by-tagger", 0, TAGGER, TYPE, ID, TAG);

  /** One tag's taggings of any status, by when they were applied. */
  public static final Keyspace APPLIED_WITH_TAG =
      index(12, "applied-with-tag", 1, TAG, TIME, TYPE, ID, TAGGER);

  /** One tagger's taggings of any status, by when they were applied. */
  public static final Keyspace APPLIED_BY_TAGGER =
      index(13, "applied-by-tagger", 1, TAGGER, TIME, TYPE, ID, TAG);

  /** Taggings of any status that have a start, by it. */
  public static final Keyspace STARTS = index(14, "starts", 0, TIME, TYPE, ID, TAG, TAGGER);

  /** Taggings of any status that have an end, by it. */
  public static final Keyspace ENDS = index(15, "ends", 0, TIME, TYPE, ID, TAG, TAGGER);

  /** Taggings that will start or end, by {@link Tagging#dueAt}. */
  public static final Keyspace DUE = index(16, "due", 0, TIME, TYPE, ID, TAG, TAGGER);

  /** One entity's taggings that will start or end, by {@link Tagging#dueAt}. */
  public static final Keyspace DUE_OF_ENTITY =
      index(17, "due-of-entity", 2, TYPE, ID, TIME, TAG, TAGGER);

  /** Tags that have a parent, by its id and then by name. */
  public static final Keyspace CHILDREN = index(18, "children", 0, TEXT, NAME, TAG);

  /** Tags by {@link dev.tagyard.domain.catalog.Tag#groupKey}. */
  public static final Keyspace GROUPS = index(19, "groups", 0, TEXT, TAG);

  /** Entities with a state. */
  public static final Keyspace STATEFUL_ENTITIES = index(20, "stateful-entities", 0, TYPE, ID);

  /** Taggings that have yet to start, by tag. */
  public static final Keyspace PENDING = index(21, "pending", 0, TAG, TYPE, ID, TAGGER);

  /**
   * The indexes that nearly every tagging has a key in. They are written only with their tagging,
   * as {@link StoreKey#allOf(Tagging)} says, so a store may keep them as its own secondary indexes.
   */
  public static final List<Keyspace> TAGGING_INDEXES =
      List.of(ENTITIES_OF_TAG, BY_TAGGER, APPLIED_WITH_TAG, APPLIED_BY_TAGGER);

  /** Where tags, entities and taggings have keys that can be read by range. */
  public static final List<Keyspace> OF_RECORDS =
      List.of(
          NAMES,
          ALIASES,
          ENTITIES,
          TAGGED_ENTITIES,
          OF_ENTITY,
          ENTITIES_OF_TAG,
          BY_TAGGER,
          APPLIED_WITH_TAG,
          APPLIED_BY_TAGGER,
          STARTS,
          ENDS,
          DUE,
          DUE_OF_ENTITY,
          CHILDREN,
          GROUPS,
          STATEFUL_ENTITIES,
          PENDING);

  /** What a keyspace holds, and so how it is read. */
  public enum Kind {
    /** Keys alone, read by range. */
    INDEX,
    /** Values, read by key. */
    RECORDS,
    /** Values that are read by key, and whose keys are read by range. */
    ORDERED_RECORDS
  }

  /** One part of a key. All are text with no control character, and sort by UTF-8 bytes. */
  public enum Part {
    NAME,
    TYPE,
    ID,
    /** A {@link TagId}, also in a range's bounds. */
    TAG,
    TAGGER,
    /** As {@link StoreKey#timePart} writes it, also in a range's bounds. */
    TIME,
    /** As {@link StoreKey#numberPart} writes it, also in a range's bounds. */
    NUMBER,
    TEXT
  }

  public Keyspace {
    if (number < 1 || number > MAX_NUMBER || !name.matches("[a-z-]{1,32}")) {
      throw new IllegalArgumentException(
          "a keyspace needs a number from 1 to %d and a name of 1-32 of a-z and -, not %d and '%s'"
              .formatted(MAX_NUMBER, number, name));
    }
    parts = List.copyOf(parts);
  }

  public static Keyspace index(int number, String name, int partitionParts, Part... parts) {
    return new Keyspace(number, name, Kind.INDEX, partitionParts, List.of(parts));
  }

  public static Keyspace records(int number, String name, Part... parts) {
    return new Keyspace(number, name, Kind.RECORDS, 0, List.of(parts));
  }

  public static Keyspace orderedRecords(
      int number, String name, int partitionParts, Part... parts) {
    return new Keyspace(number, name, Kind.ORDERED_RECORDS, partitionParts, List.of(parts));
  }

  public boolean hasValues() {
    return kind != Kind.INDEX;
  }

  public boolean isOrdered() {
    return kind != Kind.RECORDS;
  }

  /** The key with these parts. */
  public StoreKey key(String... keyParts) {
    return new StoreKey(this, List.of(keyParts));
  }

  /** The number identifies a keyspace, and keys are compared often. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Keyspace that && number == that.number;
  }

  @Override
  public int hashCode() {
    return number;
  }

  @Override
  public String toString() {
    return name;
  }
}
