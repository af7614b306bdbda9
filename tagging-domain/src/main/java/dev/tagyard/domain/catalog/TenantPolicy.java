package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Versions;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.entity.EntityTypes;
import java.util.List;

/**
 * What a tenant allows. It applies to new tags and taggings, and does not affect existing ones.
 *
 * @param maxTagsPerEntity counts tags with a tagging of any status
 * @param maxTaggingsPerEntity counts taggings of any status
 * @param singleValued the keys whose tags exclude each other, normalised and in order
 */
public record TenantPolicy(
    CustomTags customTags,
    EntityTypes entityTypes,
    int maxTags,
    int maxTagsPerEntity,
    int maxTaggingsPerEntity,
    List<String> singleValued) {
  /** An entity's summary is one record, and must fit the smallest store's. */
  public static final int MOST_TAGS_PER_ENTITY = 5_000;

  /** Deleting an entity is one commit, and must fit in memory. */
  public static final int MOST_TAGGINGS_PER_ENTITY = 100_000;

  public static final TenantPolicy DEFAULT =
      new TenantPolicy(CustomTags.OPEN, EntityTypes.ANY, 1_000_000, 2_000, 20_000, List.of());

  @Internal
  public TenantPolicy {
    requireWithin("maxTags", maxTags, Integer.MAX_VALUE);
    requireWithin("maxTagsPerEntity", maxTagsPerEntity, MOST_TAGS_PER_ENTITY);
    requireWithin("maxTaggingsPerEntity", maxTaggingsPerEntity, MOST_TAGGINGS_PER_ENTITY);
    Limits.requireRequestWithin(
        Limits.SINGLE_VALUED_KEYS, singleValued.size(), "single-valued keys");
    singleValued =
        singleValued.stream().map(TagName::keyOf).distinct().sorted(Text::compare).toList();
  }

  public TenantPolicy customTags(CustomTags mode) {
    return new TenantPolicy(
        mode, entityTypes, maxTags, maxTagsPerEntity, maxTaggingsPerEntity, singleValued);
  }

  public TenantPolicy entityTypes(EntityTypes types) {
    return new TenantPolicy(
        customTags, types, maxTags, maxTagsPerEntity, maxTaggingsPerEntity, singleValued);
  }

  public TenantPolicy maxTags(int limit) {
    return new TenantPolicy(
        customTags, entityTypes, limit, maxTagsPerEntity, maxTaggingsPerEntity, singleValued);
  }

  public TenantPolicy maxTagsPerEntity(int limit) {
    return new TenantPolicy(
        customTags, entityTypes, maxTags, limit, maxTaggingsPerEntity, singleValued);
  }

  public TenantPolicy maxTaggingsPerEntity(int limit) {
    return new TenantPolicy(
        customTags, entityTypes, maxTags, maxTagsPerEntity, limit, singleValued);
  }

  /**
   * Gives each of these keys one value on an entity: {@code region:apac} replaces {@code
   * region:emea}.
   */
  public TenantPolicy singleValued(String... keys) {
    return new TenantPolicy(
        customTags, entityTypes, maxTags, maxTagsPerEntity, maxTaggingsPerEntity, List.of(keys));
  }

  /** A hash of its fields, for {@code If-Match}. */
  public String version() {
    return Versions.of(this);
  }

  /** Refuses an entity type that the tenant does not use. */
  @Internal
  public void requireType(EntityType type) {
    if (!entityTypes.allows(type)) {
      throw Code.ENTITY_TYPE_NOT_ALLOWED.refusal(
          "the policy does not allow the entity type '%s'; use one of: %s", type, entityTypes);
    }
  }

  /** Refuses a custom tag in a tenant that uses system tags only. */
  @Internal
  public void requireCustomTags(TagRef tag) {
    if (customTags == CustomTags.NONE) {
      throw Code.CUSTOM_TAGS_DISABLED.refusal(
          "%s is not a system tag, and the policy allows no others; use one, or change customTags",
          Text.quote(tag.toString()));
    }
  }

  private static void requireWithin(String field, int value, int most) {
    if (value < 0 || value > most) {
      throw Code.INVALID_REQUEST.refusal("%s cannot be %d; use 0 to %d", field, value, most);
    }
  }
}
