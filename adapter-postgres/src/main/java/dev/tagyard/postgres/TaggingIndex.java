package dev.tagyard.postgres;

import dev.tagyard.port.Bound;
import dev.tagyard.port.PackedKeys;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import io.vertx.core.buffer.Buffer;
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
record TaggingIndex(Scan scan, String condition, String middle, String last) {
  static final List<TaggingIndex> ALL =
      List.of(
          new TaggingIndex(
              Scan.OF_ENTITY,
              """
              entity_type = ${schema}.store_first_text(prefix)
              AND entity_id = ${schema}.store_first_text(${schema}.store_after_text(prefix))""",
              "tag",
              "tagger"),
          new TaggingIndex(Scan.ENTITIES_OF_TAG, "is_active AND tag = prefix", "entity", "tagger"),
          new TaggingIndex(Scan.BY_TAGGER, "is_active", "tagger || entity", "tag"),
          new TaggingIndex(
              Scan.APPLIED_WITH_TAG,
              "applied > '' AND tag = prefix",
              "applied || entity",
              "tagger"),
          new TaggingIndex(
              Scan.APPLIED_BY_TAGGER,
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

  static boolean holds(Scan scan) {
    return scan.equals(Scan.OF_ENTITY) || Scan.TAGGING_INDEXES.contains(scan);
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
  static List<Buffer> parameters(Range range) {
    int partition = range.scan().partitionParts();
    PackedKeys.Interval interval = PackedKeys.interval(range, partition);
    List<Buffer> parameters = new ArrayList<>();
    parameters.add(
        Buffer.buffer(PackedKeys.pack(range.scan(), range.prefix().subList(0, partition), 0)));
    parameters.addAll(middleAndLast(range, range.low(), interval.low()));
    parameters.addAll(middleAndLast(range, range.high(), interval.high()));
    return parameters;
  }

  private String branch(String order, String direction, String seek, String farEnd) {
    return BRANCH
        .formatted(scan.number(), direction, condition, seek, farEnd)
        .replace("${middle}", middle)
        .replace("${last}", last)
        .replace("${order}", order);
  }

  /** Splits one end of a range where its last part starts. One without that part is all middle. */
  private static List<Buffer> middleAndLast(Range range, @Nullable Bound bound, byte[] packed) {
    Scan scan = range.scan();
    List<String> parts = new ArrayList<>(range.prefix());
    if (bound != null) {
      parts.addAll(bound.parts());
    }
    int split =
        parts.size() < scan.parts().size()
            ? packed.length
            : PackedKeys.pack(scan, parts.subList(0, parts.size() - 1), scan.partitionParts())
                .length;
    return List.of(
        Buffer.buffer(Arrays.copyOfRange(packed, 0, split)),
        Buffer.buffer(Arrays.copyOfRange(packed, split, packed.length)));
  }
}
