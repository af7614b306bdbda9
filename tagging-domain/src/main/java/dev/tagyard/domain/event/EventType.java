package dev.tagyard.domain.event;

import dev.tagyard.domain.Words;

/** The kinds of event. */
public enum EventType {
  TAGGING_APPLIED,
  TAGGING_UPDATED,
  TAGGING_ACTIVATED,
  TAGGING_DEACTIVATED,
  TAGGING_EXPIRED,
  TAGGING_REMOVED,
  TAG_CREATED,
  TAG_UPDATED,
  TAG_MERGED,
  TAG_DELETED,
  ENTITY_UPDATED,
  ENTITY_DELETED,
  POLICY_UPDATED,
  RULE_SAVED,
  RULE_DELETED,
  RULE_FAILED;

  private final String text = Words.of(this).replace('-', '.');

  /** As the feed spells it: {@code tagging.applied}. */
  public String text() {
    return text;
  }

  /** Whether the event carries a tagging as it was before it ceased to exist. */
  public boolean deletesTagging() {
    return this == TAGGING_EXPIRED || this == TAGGING_REMOVED;
  }
}
