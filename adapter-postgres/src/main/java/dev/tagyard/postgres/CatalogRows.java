package dev.tagyard.postgres;

import static dev.tagyard.postgres.Column.array;
import static dev.tagyard.postgres.Column.constant;
import static dev.tagyard.postgres.Column.flag;
import static dev.tagyard.postgres.Column.instant;
import static dev.tagyard.postgres.Column.number;
import static dev.tagyard.postgres.Column.parsedOrNull;
import static dev.tagyard.postgres.Column.text;
import static dev.tagyard.postgres.Column.time;
import static dev.tagyard.postgres.Column.word;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.Span;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tags, their names and their counts, as rows. */
final class CatalogRows {
  /** One of a tag's names. */
  record Name(TagName name, TagId tag, boolean isAlias) {
    static Stream<Name> allOf(Tag tag) {
      return tag.names().stream().map(name -> new Name(name, tag.id(), !name.equals(tag.name())));
    }
  }

  static final Table<TagId, Tag> TAGS =
      new Table<>(
          "tags",
          Tag::id,
          List.of(text("tag_id", TagId::value)),
          List.of(
              word("kind", Tag::kind),
              text("name", Tag::name),
              text("label", Tag::label),
              text("description", Tag::description),
              text("color", Tag::color),
              array("entity_types", "text", tag -> tag.entityTypes().listed().stream()),
              text("group_name", Tag::group),
              text("activate_after", tag -> tag.defaults().activateAfter()),
              text("active_for", tag -> tag.defaults().activeFor()),
              word("on_end", tag -> tag.defaults().onEnd()),
              array("aliases", "text", tag -> tag.aliases().stream()),
              word("status", Tag::status),
              text("merging_into", Tag::mergingInto),
              text("metadata", Tag::metadata),
              time("created_at", Tag::createdAt)));

  static final Table<TagName, Name> NAMES =
      new Table<>(
          "tag_names",
          Name::name,
          List.of(text("name", TagName::value)),
          List.of(text("tag_id", Name::tag), flag("is_alias", Name::isAlias)));

  static final Table<TagId, Map.Entry<TagId, TagCounts>> COUNTS =
      new Table<>(
          "tag_counts",
          Map.Entry::getKey,
          List.of(text("tag_id", TagId::value)),
          List.of(
              number("entities", counts -> counts.getValue().entities()),
              number("taggings", counts -> counts.getValue().taggings())));

  private CatalogRows() {}

  static Tag tag(Row row) {
    return new Tag(
        new TagId(row.getString("tag_id")),
        constant(row, "kind", TagKind.class),
        new TagName(row.getString("name")),
        row.getString("label"),
        row.getString("description"),
        row.getString("color"),
        EntityTypes.of(row.getArrayOfStrings("entity_types")),
        row.getString("group_name"),
        new ScheduleDefaults(
            parsedOrNull(row, "activate_after", Span::parse),
            parsedOrNull(row, "active_for", Span::parse),
            constant(row, "on_end", OnEnd.class)),
        Stream.of(row.getArrayOfStrings("aliases")).map(TagName::new).toList(),
        constant(row, "status", TagStatus.class),
        parsedOrNull(row, "merging_into", TagId::new),
        JsonText.of(row.getString("metadata")),
        instant(row, "created_at"));
  }

  static Map.Entry<TagId, TagCounts> counts(Row row) {
    return Map.entry(
        new TagId(row.getString("tag_id")),
        new TagCounts(row.getLong("entities"), row.getLong("taggings")));
  }
}
