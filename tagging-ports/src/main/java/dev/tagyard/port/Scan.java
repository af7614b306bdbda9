package dev.tagyard.port;

import static dev.tagyard.port.Scan.Part.ID;
import static dev.tagyard.port.Scan.Part.NAME;
import static dev.tagyard.port.Scan.Part.TAG;
import static dev.tagyard.port.Scan.Part.TAGGER;
import static dev.tagyard.port.Scan.Part.TIME;
import static dev.tagyard.port.Scan.Part.TYPE;

import dev.tagyard.domain.tagging.Tagging;
import java.util.List;

/**
 * The ordered sets of keys that a store keeps for each tenant. Every question is answered from
 * these, above the port. {@link ScanKey#allOf(Tagging)} and its overloads say which keys a record
 * has.
 */
public enum Scan {
  /** Tags by name. */
  NAMES(0, NAME, TAG),
  /** Tags by each alias. */
  ALIASES(0, NAME, TAG),
  /** Every entity that has a summary. */
  ENTITIES(0, TYPE, ID),
  /** Entities with an active tagging. */
  TAGGED_ENTITIES(0, TYPE, ID),
  /** One entity's taggings, of any status. */
  OF_ENTITY(2, TYPE, ID, TAG, TAGGER),
  /** One tag's active taggings, by entity. */
  ENTITIES_OF_TAG(1, TAG, TYPE, ID, TAGGER),
  /** One tag's active taggings, by tagger. */
  TAGGERS_OF_TAG(1, TAG, TAGGER, TYPE, ID),
  /** All active taggings, by tagger and then entity. */
  BY_TAGGER(0, TAGGER, TYPE, ID, TAG),
  /** One tag's taggings of any status, by when they were applied. */
  APPLIED_WITH_TAG(1, TAG, TIME, TYPE, ID, TAGGER),
  /** One tagger's taggings of any status, by when they were applied. */
  APPLIED_BY_TAGGER(1, TAGGER, TIME, TYPE, ID, TAG),
  /** Taggings of any status that have a start, by it. */
  STARTS(0, TIME, TYPE, ID, TAG, TAGGER),
  /** Taggings of any status that have an end, by it. */
  ENDS(0, TIME, TYPE, ID, TAG, TAGGER),
  /** Taggings that will start or end, by {@link Tagging#dueAt}. */
  DUE(0, TIME, TYPE, ID, TAG, TAGGER),
  /** One entity's taggings that will start or end, by {@link Tagging#dueAt}. */
  DUE_OF_ENTITY(2, TYPE, ID, TIME, TAG, TAGGER);

  /** One part of a key. All are text with no control character, and sort by UTF-8 bytes. */
  public enum Part {
    NAME,
    TYPE,
    ID,
    TAG,
    TAGGER,
    /** As {@link ScanKey#timePart} writes it. */
    TIME
  }

  private final int partitionParts;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Part> parts;

  Scan(int partitionParts, Part... parts) {
    this.partitionParts = partitionParts;
    this.parts = List.of(parts);
  }

  /** What a key is made of, most significant first. */
  public List<Part> parts() {
    return parts;
  }

  /**
   * How many leading parts every {@link Range#prefix} fixes, so that a store may partition by them.
   */
  public int partitionParts() {
    return partitionParts;
  }
}
