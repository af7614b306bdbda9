package dev.tagyard.domain.schedule;

/** A tagging's status under its schedule. Only active taggings count in searches. */
public enum Status {
  PENDING,
  ACTIVE,
  ENDED
}
