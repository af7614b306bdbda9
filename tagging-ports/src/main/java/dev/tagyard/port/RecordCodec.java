package dev.tagyard.port;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A record as a key and one opaque value. The order of the fields is part of the storage format: a
 * record grows by a field at its end, and no adapter changes.
 */
public final class RecordCodec<T> {
  public static final RecordCodec<Tag> TAG =
      new RecordCodec<>(
          tag -> Keyspace.TAGS.key(tag.id().value()), RecordCodec::writeTag, RecordCodec::readTag);
  public static final RecordCodec<EntitySummary> ENTITY =
      new RecordCodec<>(
          summary -> StoreKey.of(summary.entity()),
          RecordCodec::writeEntity,
          RecordCodec::readEntity);
  public static final RecordCodec<Tagging> TAGGING =
      new RecordCodec<>(
          tagging -> StoreKey.of(tagging.key()),
          RecordCodec::writeTagging,
          RecordCodec::readTagging);
  public static final RecordCodec<Document> DOCUMENT =
      new RecordCodec<>(
          document -> Keyspace.DOCUMENTS.key(document.kind(), document.id()),
          (document, out) -> out.text(document.version()).text(document.data()),
          (key, in) -> new Document(key.parts().get(0), key.parts().get(1), in.text(), in.text()));

  private final Function<T, StoreKey> keyOf;
  private final BiConsumer<T, FieldWriter> writer;
  private final BiFunction<StoreKey, FieldReader, T> reader;

  private RecordCodec(
      Function<T, StoreKey> keyOf,
      BiConsumer<T, FieldWriter> writer,
      BiFunction<StoreKey, FieldReader, T> reader) {
    this.keyOf = keyOf;
    this.writer = writer;
    this.reader = reader;
  }

  public StoreKey keyOf(T record) {
    return keyOf.apply(record);
  }

  public String encode(T record) {
    var out = new FieldWriter();
    writer.accept(record, out);
    return out.finish();
  }

  /**
   * The inverse of {@link #encode}. A damaged value is a {@link StoreException} that names its key.
   */
  public T decode(StoreKey key, String value) {
    try {
      return reader.apply(key, new FieldReader(value));
    } catch (RuntimeException e) {
      throw new StoreException(
          "the record " + key.parts() + " in '" + key.keyspace() + "' is damaged", e);
    }
  }

  /** All of a head but its version and its claim, which a store keeps apart to compare them. */
  public static String encodeHead(Head head) {
    return new FieldWriter()
        .text(head.sequence())
        .time(head.time())
        .time(head.dueAt())
        .text(head.tagCount())
        .text(head.catalogVersion())
        .text(head.settingsVersion())
        .word(head.phase(), Head.Phase.OPEN)
        .text(head.historyAfter() == head.sequence() ? null : head.historyAfter())
        .finish();
  }

  public static Head decodeHead(String version, String value, @Nullable String claim) {
    var in = new FieldReader(value);
    long sequence = in.number();
    return new Head(
        version,
        sequence,
        in.time(),
        in.optionalTime(),
        in.number(),
        in.text(),
        in.text(),
        in.word(Head.Phase.OPEN),
        claim,
        Objects.requireNonNullElse(in.optional(Long::valueOf), sequence));
  }

  public static String encodeCounts(TagCounts counts) {
    return new FieldWriter().text(counts.entities()).text(counts.taggings()).finish();
  }

  public static TagCounts decodeCounts(String value) {
    var in = new FieldReader(value);
    return new TagCounts(in.number(), in.number());
  }

  private static void writeTag(Tag tag, FieldWriter out) {
    out.word(tag.kind(), TagKind.CUSTOM)
        .text(tag.name())
        .text(tag.label())
        .optionalText(tag.description())
        .text(tag.color())
        .items(tag.entityTypes().listed().stream())
        .optionalText(tag.group())
        .text(tag.defaults().activateAfter())
        .text(tag.defaults().activeFor())
        .word(tag.defaults().onEnd(), OnEnd.REMOVE)
        .items(tag.aliases().stream())
        .word(tag.status(), TagStatus.LIVE)
        .text(tag.mergingInto())
        .metadata(tag.metadata())
        .time(tag.createdAt())
        .text(tag.parent());
  }

  private static Tag readTag(StoreKey key, FieldReader in) {
    return new Tag(
        key.tag(),
        in.word(TagKind.CUSTOM),
        new TagName(in.text()),
        in.text(),
        in.optionalText(),
        in.optional(color -> color),
        EntityTypes.of(in.items().toList()),
        in.optionalText(),
        new ScheduleDefaults(
            in.optional(Span::parse), in.optional(Span::parse), in.word(OnEnd.REMOVE)),
        in.items().map(TagName::new).toList(),
        in.word(TagStatus.LIVE),
        in.optional(TagId::new),
        in.metadata(),
        in.time(),
        in.optional(TagId::new));
  }

  private static void writeEntity(EntitySummary summary, FieldWriter out) {
    out.items(summary.tallies().entrySet().stream().map(RecordCodec::tallyItem).sorted())
        .text(summary.state())
        .items(summary.holdingRules().stream().sorted())
        .time(summary.dueAt())
        .time(summary.updatedAt())
        .text(summary.latestEventId())
        .text(summary.recentEvents());
  }

  private static EntitySummary readEntity(StoreKey key, FieldReader in) {
    return new EntitySummary(
        key.entity(),
        in.items().collect(Collectors.toMap(RecordCodec::tagOfItem, RecordCodec::tallyOfItem)),
        in.optional(JsonText::of),
        in.items().collect(Collectors.toSet()),
        in.optionalTime(),
        in.optionalTime(),
        in.optional(id -> id),
        in.text());
  }

  /** The tag's ULID; then, unless it has just one tagging and that is active, its two counts. */
  private static String tallyItem(Map.Entry<TagId, Tally> entry) {
    String ulid = entry.getKey().value().substring(TagId.PREFIX.length());
    Tally tally = entry.getValue();
    return tally.active() == 1 && tally.stored() == 1
        ? ulid
        : ulid + " " + tally.active() + " " + tally.stored();
  }

  private static TagId tagOfItem(String item) {
    int space = item.indexOf(' ');
    return new TagId(TagId.PREFIX + (space < 0 ? item : item.substring(0, space)));
  }

  private static Tally tallyOfItem(String item) {
    String[] parts = item.split(" ", -1);
    return parts.length == 1
        ? new Tally(1, 1)
        : new Tally(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
  }

  private static void writeTagging(Tagging tagging, FieldWriter out) {
    out.word(tagging.status(), Status.ACTIVE)
        .time(tagging.appliedAt())
        .time(tagging.schedule().startsAt())
        .time(tagging.schedule().endsAt())
        .word(tagging.schedule().onEnd(), OnEnd.REMOVE)
        .metadata(tagging.metadata());
  }

  private static Tagging readTagging(StoreKey key, FieldReader in) {
    return new Tagging(
        key.tagging(),
        in.word(Status.ACTIVE),
        in.time(),
        new Schedule(in.optionalTime(), in.optionalTime(), in.word(OnEnd.REMOVE)),
        in.metadata());
  }
}
