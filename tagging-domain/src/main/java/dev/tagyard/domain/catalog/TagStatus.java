package dev.tagyard.domain.catalog;

/** Whether a tag takes new taggings. */
public enum TagStatus {
  LIVE,
  /** It keeps its name and its taggings, and takes no new ones. */
  ARCHIVED,
  /** Permanently archived, while a job removes its taggings. */
  DELETING
}
