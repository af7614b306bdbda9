package dev.tagyard.port;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A key in a keyspace: at most 950 bytes, counting one for the end of each part. Asking it for a
 * part that its keyspace lacks is a programming error.
 *
 * @param parts one for each of {@link Keyspace#parts}
 */
public record StoreKey(Keyspace keyspace, List<String> parts) {
  private static final int DIGITS = 15;

  /** A number of up to 15 digits as a part, padded so that text order is numeric order. */
  public static String numberPart(long number) {
    String digits = Long.toString(number);
    return "0".repeat(DIGITS - digits.length()) + digits;
  }

  /** An instant as a part: the number of its epoch milliseconds. */
  public static String timePart(Instant time) {
    return numberPart(time.toEpochMilli());
  }

  /** The inverse of {@link #timePart}. */
  public static Instant timeOf(String part) {
    return Instant.ofEpochMilli(Long.parseLong(part));
  }

  /** Where a tagging is stored. */
  public static StoreKey of(TaggingKey key) {
    return Keyspace.OF_ENTITY.key(
        key.entity().type().value(), key.entity().id(), key.tag().value(), key.tagger().id());
  }

  /** Where an entity's summary is stored. */
  public static StoreKey of(EntityRef entity) {
    return Keyspace.ENTITIES.key(entity.type().value(), entity.id());
  }

  /** The keys that a tag has in ordered keyspaces. */
  public static List<StoreKey> allOf(Tag tag) {
    String id = tag.id().value();
    List<StoreKey> keys = new ArrayList<>();
    keys.add(Keyspace.NAMES.key(tag.name().value(), id));
    tag.aliases().forEach(alias -> keys.add(Keyspace.ALIASES.key(alias.value(), id)));
    TagId parent = tag.parent();
    if (parent != null) {
      keys.add(Keyspace.CHILDREN.key(parent.value(), tag.name().value(), id));
    }
    String group = tag.groupKey();
    if (group != null && !group.isEmpty()) {
      keys.add(Keyspace.GROUPS.key(group, id));
    }
    return keys;
  }

  /** The keys that an entity's summary has: its own, then those in indexes. */
  public static List<StoreKey> allOf(EntitySummary summary) {
    StoreKey own = of(summary.entity());
    List<StoreKey> keys = new ArrayList<>(List.of(own));
    if (summary.isTagged()) {
      keys.add(new StoreKey(Keyspace.TAGGED_ENTITIES, own.parts()));
    }
    if (summary.state() != null) {
      keys.add(new StoreKey(Keyspace.STATEFUL_ENTITIES, own.parts()));
    }
    return keys;
  }

  /** The keys that a tagging has: its own, then those in indexes. */
  public static List<StoreKey> allOf(Tagging tagging) {
    String type = tagging.entity().type().value();
    String id = tagging.entity().id();
    String tag = tagging.tag().value();
    String tagger = tagging.tagger().id();
    String applied = timePart(tagging.appliedAt());
    List<StoreKey> keys = new ArrayList<>();
    keys.add(of(tagging.key()));
    if (tagging.isActive()) {
      keys.add(Keyspace.ENTITIES_OF_TAG.key(tag, type, id, tagger));
      keys.add(Keyspace.BY_TAGGER.key(tagger, type, id, tag));
    }
    if (tagging.status() == Status.PENDING) {
      keys.add(Keyspace.PENDING.key(tag, type, id, tagger));
    }
    keys.add(Keyspace.APPLIED_WITH_TAG.key(tag, applied, type, id, tagger));
    keys.add(Keyspace.APPLIED_BY_TAGGER.key(tagger, applied, type, id, tag));
    Instant start = tagging.schedule().startsAt();
    if (start != null) {
      keys.add(Keyspace.STARTS.key(timePart(start), type, id, tag, tagger));
    }
    Instant end = tagging.schedule().endsAt();
    if (end != null) {
      keys.add(Keyspace.ENDS.key(timePart(end), type, id, tag, tagger));
    }
    Instant due = tagging.dueAt();
    if (due != null) {
      keys.add(Keyspace.DUE.key(timePart(due), type, id, tag, tagger));
      keys.add(Keyspace.DUE_OF_ENTITY.key(type, id, timePart(due), tag, tagger));
    }
    return keys;
  }

  public String part(Keyspace.Part part) {
    return parts.get(keyspace.parts().indexOf(part));
  }

  public TagName name() {
    return new TagName(part(Keyspace.Part.NAME));
  }

  public EntityRef entity() {
    return EntityRef.of(part(Keyspace.Part.TYPE), part(Keyspace.Part.ID));
  }

  public TagId tag() {
    return new TagId(part(Keyspace.Part.TAG));
  }

  public Tagger tagger() {
    return Tagger.of(part(Keyspace.Part.TAGGER));
  }

  public Instant time() {
    return timeOf(part(Keyspace.Part.TIME));
  }

  public TaggingKey tagging() {
    return new TaggingKey(entity(), tag(), tagger());
  }
}
