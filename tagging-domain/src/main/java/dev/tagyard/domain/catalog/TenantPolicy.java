package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Versions;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.entity.EntityTypes;

/**
 * What a tenant allows. It applies to new tags and taggings, and does not affect existing ones.
 *
 * @param maxTagsPerEntity counts tags with a tagging of any status
 * @param maxTaggingsPerEntity counts taggings of any status
 */
public record TenantPolicy(
    CustomTags customTags,
    EntityTypes entityTypes,
    int maxTags,
    int maxTagsPerEntity,
    int maxTaggingsPerEntity) {
  /** An entity's summary is one record, and must fit the smallest store's. */
  public static final int MOST_TAGS_PER_ENTITY = 5_000;

  /** Deleting an entity is one commit, and must fit in memory. */
  public static final int MOST_TAGGINGS_PER_ENTITY = 100_000;

  public static final TenantPolicy DEFAULT =
      new TenantPolicy(CustomTags.OPEN, EntityTypes.ANY, 1_000_000, 2_000, 20_000);

  @Internal
  public TenantPolicy {
    requireWithin("maxTags", maxTags, Integer.MAX_VALUE);
    requireWithin("maxTagsPerEntity", maxTagsPerEntity, MOST_TAGS_PER_ENTITY);
    requireWithin("maxTaggingsPerEntity", maxTaggingsPerEntity, MOST_TAGGINGS_PER_ENTITY);
  }

  public TenantPolicy customTags(CustomTags mode) {
    return new TenantPolicy(mode, entityTypes, maxTags, maxTagsPerEntity, maxTaggingsPerEntity);
  }

  public TenantPolicy entityTypes(EntityTypes types) {
    return new TenantPolicy(customTags, types, maxTags, maxTagsPerEntity, maxTaggingsPerEntity);
  }

  public TenantPolicy maxTags(int limit) {
    return new TenantPolicy(customTags, entityTypes, limit, maxTagsPerEntity, maxTaggingsPerEntity);
  }

  public TenantPolicy maxTagsPerEntity(int limit) {
    return new TenantPolicy(customTags, entityTypes, maxTags, limit, maxTaggingsPerEntity);
  }

  public TenantPolicy maxTaggingsPerEntity(int limit) {
    return new TenantPolicy(customTags, entityTypes, maxTags, maxTagsPerEntity, limit);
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
