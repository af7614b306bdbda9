package dev.tagyard.port;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a scan. Asking it for a part that its scan lacks is a programming error.
 *
 * @param parts one for each of {@link Scan#parts}
 */
public record ScanKey(Scan scan, List<String> parts) {
  private static final int TIME_DIGITS = 15;

  /** An instant as a part: its epoch milliseconds, padded so that text order is time order. */
  public static String timePart(Instant time) {
    String millis = Long.toString(time.toEpochMilli());
    return "0".repeat(TIME_DIGITS - millis.length()) + millis;
  }

  /** The inverse of {@link #timePart}. */
  public static Instant timeOf(String part) {
    return Instant.ofEpochMilli(Long.parseLong(part));
  }

  /** The keys that a tag has. */
  public static List<ScanKey> allOf(Tag tag) {
    return tag.names().stream()
        .map(
            name ->
                new ScanKey(
                    name.equals(tag.name()) ? Scan.NAMES : Scan.ALIASES,
                    List.of(name.value(), tag.id().value())))
        .toList();
  }

  /** The keys that an entity's summary has. */
  public static List<ScanKey> allOf(EntitySummary summary) {
    var parts = List.of(summary.entity().type().value(), summary.entity().id());
    var known = new ScanKey(Scan.ENTITIES, parts);
    return summary.isTagged()
        ? List.of(known, new ScanKey(Scan.TAGGED_ENTITIES, parts))
        : List.of(known);
  }

  /** The keys that a tagging has. */
  public static List<ScanKey> allOf(Tagging tagging) {
    List<ScanKey> keys = new ArrayList<>();
    BiConsumer<Scan, @Nullable Instant> addIfTimed =
        (scan, time) -> {
          if (time != null) {
            keys.add(of(scan, tagging.key(), time));
          }
        };
    keys.add(of(Scan.OF_ENTITY, tagging.key(), null));
    if (tagging.isActive()) {
      keys.add(of(Scan.ENTITIES_OF_TAG, tagging.key(), null));
      keys.add(of(Scan.TAGGERS_OF_TAG, tagging.key(), null));
      keys.add(of(Scan.BY_TAGGER, tagging.key(), null));
    }
    addIfTimed.accept(Scan.APPLIED_WITH_TAG, tagging.appliedAt());
    addIfTimed.accept(Scan.APPLIED_BY_TAGGER, tagging.appliedAt());
    addIfTimed.accept(Scan.STARTS, tagging.schedule().startsAt());
    addIfTimed.accept(Scan.ENDS, tagging.schedule().endsAt());
    addIfTimed.accept(Scan.DUE, tagging.dueAt());
    addIfTimed.accept(Scan.DUE_OF_ENTITY, tagging.dueAt());
    return keys;
  }

  private static ScanKey of(Scan scan, TaggingKey key, @Nullable Instant time) {
    return new ScanKey(
        scan,
        scan.parts().stream()
            .map(
                part ->
                    switch (part) {
                      case TYPE -> key.entity().type().value();
                      case ID -> key.entity().id();
                      case TAG -> key.tag().value();
                      case TAGGER -> key.tagger().id();
                      case TIME -> timePart(requireNonNull(time));
                      case NAME ->
                          throw new IllegalArgumentException(scan + " does not hold taggings");
                    })
            .toList());
  }

  public String part(Scan.Part part) {
    return parts.get(scan.parts().indexOf(part));
  }

  public TagName name() {
    return new TagName(part(Scan.Part.NAME));
  }

  public EntityRef entity() {
    return EntityRef.of(part(Scan.Part.TYPE), part(Scan.Part.ID));
  }

  public TagId tag() {
    return new TagId(part(Scan.Part.TAG));
  }

  public Tagger tagger() {
    return Tagger.of(part(Scan.Part.TAGGER));
  }

  public Instant time() {
    return timeOf(part(Scan.Part.TIME));
  }

  public TaggingKey tagging() {
    return new TaggingKey(entity(), tag(), tagger());
  }
}
