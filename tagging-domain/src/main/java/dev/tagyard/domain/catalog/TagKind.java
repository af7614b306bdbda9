package dev.tagyard.domain.catalog;

/** Whose a tag is. */
public enum TagKind {
  /** One tenant's. */
  CUSTOM,
  /** Visible in every tenant. */
  SYSTEM
}
