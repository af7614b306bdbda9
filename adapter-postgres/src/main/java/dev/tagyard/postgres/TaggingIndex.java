package dev.tagyard.postgres;

import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.PackedKeys;
import dev.tagyard.port.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A keyspace that is an index of the table {@code store_taggings}. Its keys are compared in three
 * pieces: the partition, the last part, and the parts between them, packed together.
 *
 * @param condition selects the partition, whose packed parts are the SQL parameter {@code prefix}
 * @param middle the SQL of the parts between
 * @param last the column of the last part
 */
record TaggingIndex(Keyspace keyspace, String condition, String middle, String last) {
  static final List<TaggingIndex> ALL =
      List.of(
          new TaggingIndex(
              Keyspace.OF_ENTITY,
              """
              entity_type = ${schema}.store_first_text(prefix)
              AND entity_id = ${schema}.store_first_text(${schema}.store_after_text(prefix))""",
              "tag",
              "tagger"),
          new TaggingIndex(
              Keyspace.ENTITIES_OF_TAG, "is_active AND tag = prefix", "entity", "tagger"),
          new TaggingIndex(Keyspace.BY_TAGGER, "is_active", "tagger || entity", "tag"),
          new TaggingIndex(
              Keyspace.APPLIED_WITH_TAG,
              "applied > '' AND tag = prefix",
              "applied || entity",
              "tagger"),
          new TaggingIndex(
              Keyspace.APPLIED_BY_TAGGER,
              "applied > '' AND tagger = prefix",
              "applied || entity",
              "tag"));

  /**
   * Only the first column of a row comparison ends an index scan. So the range's far end is checked
   * in full outside the limit; inside it, the check could discard any number of entries.
   */
  private static final String BRANCH =
      """
      WHEN space = %d AND %s THEN RETURN ARRAY(
        SELECT middle || last FROM (
          SELECT ${middle} AS middle, ${last} AS last FROM ${schema}.store_taggings
          WHERE tenant = ${tenant} AND %s AND %s
          ORDER BY 1 ${order}, 2 ${order} LIMIT most) page
        WHERE %s);
      """;

  static boolean holds(Keyspace keyspace) {
    return keyspace.equals(Keyspace.OF_ENTITY) || Keyspace.TAGGING_INDEXES.contains(keyspace);
  }

  /** Its two branches of {@code store_scan_taggings}. */
  String branches() {
    return branch(
            "ASC",
            "NOT descending",
            "(${middle}, ${last}) >= (low_middle, low_last) AND ${middle} <= high_middle",
            "(middle, last) < (high_middle, high_last)")
        + branch(
            "DESC",
            "descending",
            "(${middle}, ${last}) < (high_middle, high_last) AND ${middle} >= low_middle",
            "(middle, last) >= (low_middle, low_last)");
  }

  /** The parameters of {@code store_scan_taggings} from {@code prefix} on. */
  static List<byte[]> parameters(Range range) {
    int partition = range.keyspace().partitionParts();
    PackedKeys.Interval interval = PackedKeys.interval(range, partition);
    List<byte[]> parameters = new ArrayList<>();
    parameters.add(PackedKeys.pack(range.keyspace(), range.prefix().subList(0, partition), 0));
    parameters.addAll(middleAndLast(range, range.low(), interval.low()));
    parameters.addAll(middleAndLast(range, range.high(), interval.high()));
    return parameters;
  }

  private String branch(String order, String direction, String seek, String farEnd) {
    return BRANCH
        .formatted(keyspace.number(), direction, condition, seek, farEnd)
        .replace("${middle}", middle)
        .replace("${last}", last)
        .replace("${order}", order);
  }

  /** Splits one end of a range where its last part starts. One without that part is all middle. */
  private static List<byte[]> middleAndLast(Range range, @Nullable Bound bound, byte[] packed) {
    Keyspace keyspace = range.keyspace();
    List<String> parts = new ArrayList<>(range.prefix());
    if (bound != null) {
      parts.addAll(bound.parts());
    }
    int split =
        parts.size() < keyspace.parts().size()
            ? packed.length
            : PackedKeys.pack(
                    keyspace, parts.subList(0, parts.size() - 1), keyspace.partitionParts())
                .length;
    return List.of(
        Arrays.copyOfRange(packed, 0, split), Arrays.copyOfRange(packed, split, packed.length));
  }
}
