package dev.tagyard.domain.catalog;

/** Whether a tag belongs to one tenant or to the system. */
public enum TagKind {
  /** Belongs to one tenant. */
  CUSTOM,
  /** Visible in every tenant. */
  SYSTEM
}
