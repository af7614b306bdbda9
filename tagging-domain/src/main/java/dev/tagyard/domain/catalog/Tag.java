package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Versions;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A catalog entry.
 *
 * @param label the name as it was typed
 * @param color {@code #rrggbb}
 * @param group tags of one group exclude each other: an entity keeps the last to become active
 * @param aliases its other names, in order
 * @param mergingInto the tag that a job is moving its taggings to
 * @param parent the tag that it is under; null for a root
 */
public record Tag(
    TagId id,
    TagKind kind,
    TagName name,
    String label,
    @Nullable String description,
    @Nullable String color,
    EntityTypes entityTypes,
    @Nullable String group,
    ScheduleDefaults defaults,
    List<TagName> aliases,
    TagStatus status,
    @Nullable TagId mergingInto,
    JsonText metadata,
    Instant createdAt,
    @Nullable TagId parent) {
  private static final Pattern COLOR = Pattern.compile("#[0-9a-fA-F]{6}");

  private static final Pattern SPACE_AFTER_COLON = Pattern.compile("[:：]\\p{IsWhite_Space}");

  public Tag {
    Text.requireLine(
        "label", Text.requireAtMost("label", label, Limits.LABEL_BYTES, Code.LIMIT_EXCEEDED));
    if (description != null) {
      Text.requireProse(
          "description",
          Text.requireAtMost(
              "description", description, Limits.DESCRIPTION_BYTES, Code.LIMIT_EXCEEDED));
    }
    if (color != null && !COLOR.matcher(color).matches()) {
      throw Code.INVALID_REQUEST.refusal(
          "color %s is not valid; write it as #d73a4a", Text.quote(color));
    }
    if (group != null) {
      Text.requireLine(
          "group", Text.requireAtMost("group", group, Limits.GROUP_BYTES, Code.LIMIT_EXCEEDED));
    }
    metadata.requireAtMost("metadata", Limits.METADATA_BYTES);
    aliases =
        List.copyOf(
            aliases.stream().filter(alias -> !alias.equals(name)).distinct().sorted().toList());
    if (aliases.size() > Limits.ALIASES_PER_TAG) {
      throw Code.LIMIT_EXCEEDED.refusal(
          "tag '%s' would have %d aliases; the limit is %d, so drop some",
          name, aliases.size(), Limits.ALIASES_PER_TAG);
    }
  }

  /** A root. */
  public Tag(
      TagId id,
      TagKind kind,
      TagName name,
      String label,
      @Nullable String description,
      @Nullable String color,
      EntityTypes entityTypes,
      @Nullable String group,
      ScheduleDefaults defaults,
      List<TagName> aliases,
      TagStatus status,
      @Nullable TagId mergingInto,
      JsonText metadata,
      Instant createdAt) {
    this(
        id,
        kind,
        name,
        label,
        description,
        color,
        entityTypes,
        group,
        defaults,
        aliases,
        status,
        mergingInto,
        metadata,
        createdAt,
        null);
  }

  /** A tag with default fields, whose name is the normalised label. */
  public static Tag labelled(TagId id, TagKind kind, String label, Instant now) {
    return new Tag(
        id,
        kind,
        TagName.of(label),
        Text.trim(label),
        null,
        null,
        EntityTypes.ANY,
        null,
        ScheduleDefaults.NONE,
        List.of(),
        TagStatus.LIVE,
        null,
        JsonText.EMPTY,
        now);
  }

  /** Its name, then its aliases. */
  public List<TagName> names() {
    return Stream.concat(Stream.of(name), aliases.stream()).toList();
  }

  /** A hash of its fields, for {@code If-Match}. The tag's counts are not part of it. */
  public String version() {
    return Versions.of(this);
  }

  /**
   * The text after its {@linkplain TagName#key key}; null if it has none. A name turns a space into
   * {@code -}, so the label tells {@code priority: 2} from {@code priority:-2}.
   */
  public @Nullable String value() {
    String key = name.key();
    if (key == null) {
      return null;
    }
    String value = name.value().substring(key.length() + 1);
    boolean spaced =
        value.startsWith("-")
            && SPACE_AFTER_COLON.matcher(label).find()
            && TagName.normalize(label).equals(name.value());
    return spaced ? value.substring(1) : value;
  }

  /** The same for every spelling of its group; null if it is in none. */
  public @Nullable String groupKey() {
    return group == null ? null : TagName.normalize(group);
  }

  public boolean archived() {
    return status != TagStatus.LIVE;
  }

  /** Whether a job is deleting it or merging it away. */
  public boolean retiring() {
    return status == TagStatus.DELETING || mergingInto != null;
  }

  public Tag withAliases(List<TagName> newAliases) {
    return new Tag(
        id,
        kind,
        name,
        label,
        description,
        color,
        entityTypes,
        group,
        defaults,
        newAliases,
        status,
        mergingInto,
        metadata,
        createdAt,
        parent);
  }

  public Tag withStatus(TagStatus newStatus, @Nullable TagId target) {
    return new Tag(
        id,
        kind,
        name,
        label,
        description,
        color,
        entityTypes,
        group,
        defaults,
        aliases,
        newStatus,
        target,
        metadata,
        createdAt,
        parent);
  }

  public Tag withParent(@Nullable TagId newParent) {
    return new Tag(
        id,
        kind,
        name,
        label,
        description,
        color,
        entityTypes,
        group,
        defaults,
        aliases,
        status,
        mergingInto,
        metadata,
        createdAt,
        newParent);
  }
}
