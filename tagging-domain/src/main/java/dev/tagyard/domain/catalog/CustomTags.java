package dev.tagyard.domain.catalog;

/** How a tenant's own tags are created. */
public enum CustomTags {
  /** Applying an unknown name creates the tag. */
  OPEN,
  /** A tag is created before it is applied. */
  DECLARED,
  /** It uses system tags only. */
  NONE
}
