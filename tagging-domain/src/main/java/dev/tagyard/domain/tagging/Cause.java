package dev.tagyard.domain.tagging;

/** Why a tagging changed. */
public enum Cause {
  REQUEST,
  SCHEDULE,
  RULE,
  GROUP,
  MERGE,
  TAG_DELETED,
  ENTITY_DELETED,
  IMPORT,
  UNDO
}
