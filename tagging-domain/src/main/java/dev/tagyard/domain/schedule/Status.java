package dev.tagyard.domain.schedule;

/** Where a tagging stands in its schedule. Only active ones count in searches. */
public enum Status {
  PENDING,
  ACTIVE,
  ENDED
}
