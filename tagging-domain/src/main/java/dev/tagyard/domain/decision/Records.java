package dev.tagyard.domain.decision;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's stored records, at one version. A decision asks only for what it can affect.
 *
 * <p>An implementation may abandon a decision by throwing, fetch what was asked for, and run the
 * decision again. So decisions ask for many records at once, and catch nothing but refusals.
 */
public interface Records {
  TenantId tenant();

  TenantPolicy policy();

  /** The rules that run here, in order: the system's by name, then the tenant's. */
  List<LiveRule> rules();

  /** How many tags the tenant stores. */
  long tagCount();

  /** The tags that exist among these. The tenant's own names shadow the system's. */
  Map<TagRef, Tag> tags(Collection<? extends TagRef> refs);

  /** What is below each of these tags of the tenant's own; nothing for a leaf. */
  Map<TagId, Subtree> subtrees(Collection<TagId> tags);

  /** The entity's summary, or {@link EntitySummary#unknown}. */
  EntitySummary entity(EntityRef entity);

  /** The taggings that exist among these. */
  Map<TaggingKey, Tagging> taggings(Collection<TaggingKey> keys);

  /** The entity's taggings, of any status. */
  List<TaggingKey> keysOf(EntityRef entity);

  /** The entity's taggings of these tags, of any status. */
  List<TaggingKey> keysOf(EntityRef entity, Collection<TagId> tags);

  /** The entity's active taggings of these tags. */
  List<TaggingKey> activeKeysOf(EntityRef entity, Collection<TagId> tags);

  /** How many of an entity's taggings one commit is sure to hold, however large they are. */
  int partSize();

  /** What is due on an entity by a time. */
  Agenda agenda(EntityRef entity, Instant until);

  /** The types of the entities that have a tagging of the tag, of any status. */
  Set<EntityType> typesTagged(TagId tag);

  /** The id of a webhook that names the tag. */
  Optional<String> webhookNaming(TagId tag);

  /** The tags that running jobs are merging into this one. */
  List<TagId> mergeSources(TagId target);

  /** The id of a running job that names the tag. */
  Optional<String> jobNaming(TagId tag);

  /**
   * An entity's scheduled starts and ends.
   *
   * @param due the taggings that are due; only the earliest, if there are very many, and of those
   *     at one instant the ends first
   * @param later when the first of the others is due; null if none ever is
   * @param endsLeft whether some of the others end at {@code later}, so that nothing may start then
   */
  record Agenda(List<TaggingKey> due, @Nullable Instant later, boolean endsLeft) {}
}
