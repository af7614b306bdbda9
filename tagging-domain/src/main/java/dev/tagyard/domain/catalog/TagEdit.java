package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.JsonObjects;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a tag to create, or to change. What is not set stays as it is, and null clears a
 * field. Each method returns a copy.
 */
public final class TagEdit {
  /** Sets nothing. */
  public static final TagEdit NONE = new TagEdit();

  private @Nullable TagSpelling name;
  private Field<String> label = Field.absent();
  private Field<String> description = Field.absent();
  private Field<String> color = Field.absent();
  private Field<EntityTypes> entityTypes = Field.absent();
  private Field<String> group = Field.absent();
  private Field<TagRef> parent = Field.absent();
  private Field<Span> activateAfter = Field.absent();
  private Field<Span> activeFor = Field.absent();
  private Field<OnEnd> onEnd = Field.absent();
  private Field<List<TagName>> aliases = Field.absent();
  private Field<Boolean> archived = Field.absent();
  private Field<JsonText> metadata = Field.absent();

  private TagEdit() {}

  public static TagEdit labelled(String label) {
    return NONE.label(label);
  }

  public static TagEdit named(String name) {
    return NONE.name(name);
  }

  /** On an existing tag, renames it and keeps the old name as an alias. */
  public TagEdit name(String text) {
    return with(edit -> edit.name = new TagSpelling(TagName.of(text), text));
  }

  /** On an existing tag, does not rename it. Null makes the name its label. */
  public TagEdit label(@Nullable String text) {
    return with(edit -> edit.label = Field.of(text).map(Text::trim));
  }

  public TagEdit description(@Nullable String text) {
    return with(edit -> edit.description = Field.of(text));
  }

  /** Takes {@code #rrggbb}. */
  public TagEdit color(@Nullable String hex) {
    return with(edit -> edit.color = Field.of(hex));
  }

  public TagEdit entityTypes(EntityTypes types) {
    return with(edit -> edit.entityTypes = Field.of(types));
  }

  public TagEdit group(@Nullable String text) {
    return with(edit -> edit.group = Field.of(text));
  }

  /** Puts it under the tag with this name, alias or id. Null makes it a root. */
  public TagEdit parent(@Nullable String tag) {
    return with(edit -> edit.parent = Field.of(tag).map(TagRef::parse));
  }

  /** The parent as it was given. {@link #create} and {@link #applyTo} leave it to their caller. */
  @Internal
  public Field<TagRef> givenParent() {
    return parent;
  }

  public TagEdit activateAfter(@Nullable Span delay) {
    return with(edit -> edit.activateAfter = Field.of(delay));
  }

  public TagEdit activeFor(@Nullable Span span) {
    return with(edit -> edit.activeFor = Field.of(span));
  }

  public TagEdit onEnd(@Nullable OnEnd action) {
    return with(edit -> edit.onEnd = Field.of(action));
  }

  /** Replaces the aliases. */
  public TagEdit aliases(Collection<String> names) {
    return with(edit -> edit.aliases = Field.of(names.stream().map(TagName::of).toList()));
  }

  public TagEdit archived(boolean value) {
    return with(edit -> edit.archived = Field.of(value));
  }

  /** On an existing tag, a JSON Merge Patch of its metadata. */
  public TagEdit metadata(@Nullable JsonText object) {
    return with(edit -> edit.metadata = Field.of(object));
  }

  /** The name of the tag that this would create. */
  @Internal
  public TagName nameOfNewTag() {
    return TagName.of(spelling());
  }

  /** A new tag with these fields. */
  @Internal
  public Tag create(TagId id, TagKind kind, Instant now, JsonObjects json) {
    Tag bare = Tag.labelled(id, kind, spelling(), now);
    return edit(bare, metadata.map(object -> json.canonical("metadata", object)));
  }

  /** The tag with these fields changed. */
  @Internal
  public Tag applyTo(Tag tag, JsonObjects json) {
    return edit(
        tag, metadata.map(patch -> json.merge(tag.metadata(), json.canonical("metadata", patch))));
  }

  /** The fields that are set, by name. A field that is cleared has a null value. */
  @Internal
  public Map<String, @Nullable Object> givenFields() {
    Map<String, Field<?>> fields = new LinkedHashMap<>();
    fields.put("name", Field.unlessNull(name).map(TagSpelling::typed));
    fields.put("label", label);
    fields.put("description", description);
    fields.put("color", color);
    fields.put("entityTypes", entityTypes);
    fields.put("group", group);
    fields.put("parent", parent);
    fields.put("activateAfter", activateAfter);
    fields.put("activeFor", activeFor);
    fields.put("onEnd", onEnd);
    fields.put("aliases", aliases);
    fields.put("archived", archived);
    fields.put("metadata", metadata);
    Map<String, @Nullable Object> given = new LinkedHashMap<>();
    fields.forEach(
        (key, field) -> {
          if (field.given()) {
            given.put(key, field.value());
          }
        });
    return given;
  }

  private String spelling() {
    String spelling = name != null ? name.typed() : label.value();
    if (spelling == null) {
      throw Code.INVALID_REQUEST.refusal("a new tag needs a name or a label; give one or both");
    }
    return spelling;
  }

  private Tag edit(Tag tag, Field<JsonText> newMetadata) {
    TagName newName = name != null && name.ref() instanceof TagName given ? given : tag.name();
    List<TagName> newAliases = new ArrayList<>(aliases.or(tag.aliases(), List.of()));
    newAliases.add(tag.name()); // Tag drops it again, unless this is a rename.
    return new Tag(
        tag.id(),
        tag.kind(),
        newName,
        label.or(tag.label(), newName.value()),
        description.or(tag.description()),
        color.or(tag.color()),
        entityTypes.or(tag.entityTypes(), EntityTypes.ANY),
        group.or(tag.group()),
        new ScheduleDefaults(
            activateAfter.or(tag.defaults().activateAfter()),
            activeFor.or(tag.defaults().activeFor()),
            onEnd.or(tag.defaults().onEnd(), OnEnd.REMOVE)),
        newAliases,
        statusOf(tag),
        tag.mergingInto(),
        newMetadata.or(tag.metadata(), JsonText.EMPTY),
        tag.createdAt(),
        tag.parent());
  }

  private TagStatus statusOf(Tag tag) {
    boolean archive = archived.or(tag.archived(), false);
    if (tag.status() != TagStatus.DELETING) {
      return archive ? TagStatus.ARCHIVED : TagStatus.LIVE;
    }
    if (!archive) {
      throw Code.TAG_ARCHIVED.refusal(
          "tag '%s' is being deleted and cannot be restored; create it again when the job is done",
          tag.name());
    }
    return TagStatus.DELETING;
  }

  private TagEdit with(Consumer<TagEdit> change) {
    var copy = new TagEdit();
    copy.name = name;
    copy.label = label;
    copy.description = description;
    copy.color = color;
    copy.entityTypes = entityTypes;
    copy.group = group;
    copy.parent = parent;
    copy.activateAfter = activateAfter;
    copy.activeFor = activeFor;
    copy.onEnd = onEnd;
    copy.aliases = aliases;
    copy.archived = archived;
    copy.metadata = metadata;
    change.accept(copy);
    return copy;
  }
}
