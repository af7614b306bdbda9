package dev.tagyard.domain.tagging;

/** How a change to a tagging changed whether the entity has the tag. */
public enum Effect {
  GAINED,
  LOST
}
