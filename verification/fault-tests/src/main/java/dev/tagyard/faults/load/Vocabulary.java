package dev.tagyard.faults.load;

import dev.tagyard.faults.history.Tagging;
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

  static final int ENTITIES = 60;

  /** The tags of one group. */
  static final List<String> STAGES =
      IntStream.range(0, 3).mapToObj(number -> Tagging.GROUP + number).toList();

  /**
   * The name of a {@code when} rule, and of the tag that it keeps on amounts from {@link
   * #BIG_AMOUNT} up.
   */
  static final String BIG = "big";

  static final int BIG_AMOUNT = 50;

  private Vocabulary() {}
}
