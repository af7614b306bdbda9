package dev.tagyard.api.rest;

import dev.tagyard.domain.Words;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code expand} adds to each entity of a reply. */
public enum Expansion {
  TAGS,
  TAGGINGS;

  public static final String PARAMETER = "expand";

  /** The parameter may be repeated, or have commas. */
  public static Set<Expansion> read(Parameters given) {
    return given.texts(PARAMETER).stream()
        .flatMap(list -> Stream.of(list.split(",", -1)))
        .map(word -> Words.parse(Expansion.class, PARAMETER, word.strip()))
        .collect(Collectors.toUnmodifiableSet());
  }
}
