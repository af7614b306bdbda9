package dev.tagyard.faults.load;

import java.util.List;
import java.util.stream.IntStream;

/** The few names that all clients share, so that they collide. */
final class Vocabulary {
  static final String ENTITY_TYPE = "doc";
  static final List<String> TAGS = IntStream.range(0, 16).mapToObj(number -> "t" + number).toList();
  static final List<String> TAGGERS = List.of("ann", "bob", "cy");

  /** The tag that webhooks are about. */
  static final String WATCHED_TAG = "t0";

  /** A write that names it must be refused whole. */
  static final String ARCHIVED_TAG = "archived";

  static final String RULE = "implication";

  private Vocabulary() {}
}
