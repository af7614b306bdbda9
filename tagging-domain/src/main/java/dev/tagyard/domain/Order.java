package dev.tagyard.domain;

import java.util.Comparator;

/** The direction of a list. */
public enum Order {
  ASC,
  DESC;

  /** The ascending {@code comparator}, reversed if this is descending. */
  public <T> Comparator<T> of(Comparator<T> comparator) {
    return this == ASC ? comparator : comparator.reversed();
  }
}
