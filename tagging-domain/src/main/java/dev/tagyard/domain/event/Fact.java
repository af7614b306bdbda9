package dev.tagyard.domain.event;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Tagging;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of an event: what changed. */
public sealed interface Fact {
  EventType type();

  /** What it is about: an entity in its joined form, a tag's id, a rule's name, or "policy". */
  String subject();

  /**
   * A tagging as it now is, or as it was if it has expired or been removed.
   *
   * @param effect null unless this changed whether the entity has the tag
   * @param previous the tagging that an update, or an apply after its end, has replaced; null for
   *     any other change, and for one that format 1 stored
   */
  record TaggingChanged(
      EventType type,
      Tagging tagging,
      TagBrief tag,
      Cause cause,
      @Nullable Effect effect,
      @Nullable Tagging previous)
      implements Fact {
    @Override
    public String subject() {
      return tagging.entity().toString();
    }
  }

  /** A tag as it now is, or as it was if it has been deleted. */
  @Internal
  record TagChanged(EventType type, Tag tag, @Nullable TagBrief parent) implements Fact {
    @Override
    public String subject() {
      return tag.id().value();
    }
  }

  /**
   * A deletion, a merge or an undo has moved a tag to another parent, or else set whether it is
   * archived.
   */
  @Internal
  record TagAdjusted(
      Tag tag,
      @Nullable TagBrief parent,
      Cause cause,
      @Nullable TagId previousParent,
      boolean wasArchived)
      implements Fact {
    @Override
    public EventType type() {
      return EventType.TAG_UPDATED;
    }

    @Override
    public String subject() {
      return tag.id().value();
    }
  }

  /**
   * An undo has brought a tag back.
   *
   * @param from the tag that it had been merged into; null if it had been deleted
   */
  @Internal
  record TagRestored(Tag tag, @Nullable TagBrief parent, @Nullable TagBrief from) implements Fact {
    @Override
    public EventType type() {
      return EventType.TAG_CREATED;
    }

    @Override
    public String subject() {
      return tag.id().value();
    }
  }

  /** A merge has finished: the source is deleted, and the target has its taggings and its names. */
  @Internal
  record TagMerged(Tag tag, @Nullable TagBrief parent, TagBrief into) implements Fact {
    @Override
    public EventType type() {
      return EventType.TAG_MERGED;
    }

    @Override
    public String subject() {
      return tag.id().value();
    }
  }

  /**
   * An entity's state changed, or the entity was deleted.
   *
   * @param fields the top-level fields that changed, never their values
   */
  @Internal
  record EntityChanged(EventType type, EntityRef entity, List<String> fields) implements Fact {
    @Override
    public String subject() {
      return entity.toString();
    }
  }

  /** The policy as it now is. */
  @Internal
  record PolicyUpdated(TenantPolicy policy) implements Fact {
    @Override
    public EventType type() {
      return EventType.POLICY_UPDATED;
    }

    @Override
    public String subject() {
      return "policy";
    }
  }

  /** A rule was saved or deleted. Its condition is for admins, so the event only names it. */
  @Internal
  record RuleChanged(EventType type, String rule) implements Fact {
    @Override
    public String subject() {
      return rule;
    }
  }

  /**
   * A rule's action was refused, or its condition could not be evaluated.
   *
   * @param code the refusal's {@link Code}, or the condition's {@link
   *     dev.tagyard.domain.rule.Verdict}
   * @param detail never holds a value of the state
   */
  @Internal
  record RuleFailed(String rule, EntityRef entity, TagBrief tag, Enum<?> code, String detail)
      implements Fact {
    @Override
    public EventType type() {
      return EventType.RULE_FAILED;
    }

    @Override
    public String subject() {
      return entity.toString();
    }
  }
}
