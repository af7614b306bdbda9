package dev.tagyard.api.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A tag: in full, in brief, and as a request to create or change one. */
public final class TagJson {
  /** A tag in brief. */
  public static final Shape<TagBrief> BRIEF = Shape.OBJECT.map(TagJson::readBrief);

  private TagJson() {}

  /** Writes a tag in full. Its counts are null where there is no tenant to count in. */
  public static void write(JsonGenerator out, CountedTag tag) throws IOException {
    TagCounts counts = tag.counts();
    out.writeStartObject();
    writeFields(out, tag.tag(), tag.parent());
    Json.field(out, "entities", Field.of(counts).map(TagCounts::entities));
    Json.field(out, "taggings", Field.of(counts).map(TagCounts::taggings));
    Json.field(out, "pending", Field.of(counts).map(unused -> tag.pending()));
    out.writeEndObject();
  }

  public static CountedTag readCounted(Fields fields, @Nullable Instant asOf) {
    TagCounts counts =
        fields.has("entities")
            ? new TagCounts(
                fields.required("entities", Shape.LONG), fields.required("taggings", Shape.LONG))
            : null;
    return new CountedTag(
        read(fields),
        fields.field("parent", BRIEF).value(),
        counts,
        fields.optional("pending", Shape.LONG).orElse(0L),
        asOf);
  }

  /** Writes all but the counts, into an object that is open. */
  public static void writeFields(JsonGenerator out, Tag tag, @Nullable TagBrief parent)
      throws IOException {
    Json.text(out, "id", tag.id());
    Json.text(out, "name", tag.name());
    Json.text(out, "label", tag.label());
    Json.word(out, "kind", tag.kind());
    Json.text(out, "description", tag.description());
    Json.text(out, "color", tag.color());
    Json.texts(out, "entityTypes", tag.entityTypes().listed());
    Json.text(out, "group", tag.group());
    out.writeFieldName("parent");
    if (parent == null) {
      out.writeNull();
    } else {
      writeBrief(out, parent);
    }
    Json.text(out, "activateAfter", tag.defaults().activateAfter());
    Json.text(out, "activeFor", tag.defaults().activeFor());
    Json.word(out, "onEnd", tag.defaults().onEnd());
    Json.texts(out, "aliases", tag.aliases());
    out.writeBooleanField("archived", tag.archived());
    Json.raw(out, "metadata", tag.metadata().text());
    Json.text(out, "createdAt", tag.createdAt());
  }

  /** Reads back what {@link #writeFields} wrote, which does not say whether the tag is retiring. */
  public static Tag read(Fields fields) {
    return new Tag(
        new TagId(fields.required("id", Shape.TEXT)),
        fields.required("kind", Shape.word(TagKind.class)),
        new TagName(fields.required("name", Shape.TEXT)),
        fields.required("label", Shape.TEXT),
        fields.field("description", Shape.TEXT).value(),
        fields.field("color", Shape.TEXT).value(),
        fields.required("entityTypes", Shape.ENTITY_TYPES),
        fields.field("group", Shape.TEXT).value(),
        new ScheduleDefaults(
            fields.field("activateAfter", Shape.SPAN).value(),
            fields.field("activeFor", Shape.SPAN).value(),
            fields.required("onEnd", Shape.word(OnEnd.class))),
        fields.required("aliases", Shape.TEXT.map(TagName::new).list()),
        fields.required("archived", Shape.BOOLEAN) ? TagStatus.ARCHIVED : TagStatus.LIVE,
        null,
        fields.required("metadata", Shape.JSON),
        fields.required("createdAt", Shape.TIME),
        fields.field("parent", BRIEF).map(TagBrief::id).value());
  }

  public static TagBrief readBrief(Fields tag) {
    return new TagBrief(
        new TagId(tag.required("id", Shape.TEXT)),
        new TagName(tag.required("name", Shape.TEXT)),
        tag.required("label", Shape.TEXT),
        tag.field("color", Shape.TEXT).value());
  }

  public static void writeBrief(JsonGenerator out, TagBrief tag) throws IOException {
    out.writeStartObject();
    writeBriefFields(out, tag);
    out.writeEndObject();
  }

  /** Writes a tag in brief, into an object that is open. */
  public static void writeBriefFields(JsonGenerator out, TagBrief tag) throws IOException {
    Json.text(out, "id", tag.id());
    Json.text(out, "name", tag.name());
    Json.text(out, "label", tag.label());
    Json.text(out, "color", tag.color());
  }

  public static void writeEdit(JsonGenerator out, TagEdit edit) throws IOException {
    Json.fields(out, edit.givenFields());
  }

  /** Reads the fields of a tag to create or to change, and refuses any other. */
  public static TagEdit edit(Fields fields) {
    fields.only(
        "name",
        "label",
        "description",
        "color",
        "entityTypes",
        "group",
        "parent",
        "activateAfter",
        "activeFor",
        "onEnd",
        "aliases",
        "archived",
        "metadata");
    TagEdit edit = fields.optional("name", Shape.TEXT).map(TagEdit::named).orElse(TagEdit.NONE);
    edit = set(edit, fields.field("label", Shape.TEXT), edit::label);
    edit = set(edit, fields.field("description", Shape.TEXT), edit::description);
    edit = set(edit, fields.field("color", Shape.TEXT), edit::color);
    edit =
        orIfNull(fields.field("entityTypes", Shape.ENTITY_TYPES), EntityTypes.ANY)
            .map(edit::entityTypes)
            .orElse(edit);
    edit = set(edit, fields.field("group", Shape.TEXT), edit::group);
    edit = set(edit, fields.field("parent", Shape.TEXT), edit::parent);
    edit = set(edit, fields.field("activateAfter", Shape.SPAN), edit::activateAfter);
    edit = set(edit, fields.field("activeFor", Shape.SPAN), edit::activeFor);
    edit = set(edit, fields.field("onEnd", Shape.word(OnEnd.class)), edit::onEnd);
    edit = set(edit, fields.field("metadata", Shape.JSON), edit::metadata);
    edit =
        orIfNull(fields.field("aliases", Shape.TEXTS), List.of()).map(edit::aliases).orElse(edit);
    return orIfNull(fields.field("archived", Shape.BOOLEAN), false)
        .map(edit::archived)
        .orElse(edit);
  }

  private static <T> TagEdit set(
      TagEdit edit, Field<T> field, Function<@Nullable T, TagEdit> setter) {
    return field.given() ? setter.apply(field.value()) : edit;
  }

  /** Empty if the field is left out. */
  private static <T> Optional<T> orIfNull(Field<T> field, T cleared) {
    return field.given() ? Optional.of(field.or(cleared, cleared)) : Optional.empty();
  }
}
