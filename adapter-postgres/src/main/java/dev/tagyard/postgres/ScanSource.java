package dev.tagyard.postgres;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Order;
import dev.tagyard.port.Scan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a scan's keys are. It mirrors that scan's index in {@code format-1.sql}.
 *
 * @param filter the index's condition
 * @param columns one for each of the scan's parts
 * @param nullsFirst how many of the last columns are declared {@code NULLS FIRST}
 */
record ScanSource(String table, String filter, List<String> columns, int nullsFirst) {
  private static final Map<Scan, ScanSource> ALL =
      Stream.of(Scan.values()).collect(toMap(Function.identity(), ScanSource::describe));

  static ScanSource of(Scan scan) {
    return Objects.requireNonNull(ALL.get(scan));
  }

  /** The {@code ORDER BY} list from one column on, which only this scan's index can serve. */
  String ordering(int from, Order order) {
    String plain = order == Order.ASC ? "" : " DESC";
    String marked = order == Order.ASC ? " NULLS FIRST" : " DESC NULLS LAST";
    return IntStream.range(from, columns.size())
        .mapToObj(i -> columns.get(i) + (i < columns.size() - nullsFirst ? plain : marked))
        .collect(joining(", "));
  }

  private static ScanSource describe(Scan scan) {
    List<String> columns = scan.parts().stream().map(part -> column(scan, part)).toList();
    return switch (scan) {
      case NAMES -> new ScanSource("tag_names", "NOT is_alias", columns, 1);
      case ALIASES -> new ScanSource("tag_names", "is_alias", columns, 1);
      case ENTITIES -> new ScanSource("entities", "true", columns, 0);
      case TAGGED_ENTITIES -> new ScanSource("entities", "is_tagged", columns, 1);
      case OF_ENTITY -> new ScanSource("taggings", "true", columns, 0);
      case ENTITIES_OF_TAG, TAGGERS_OF_TAG, BY_TAGGER ->
          new ScanSource("taggings", "status = 'active'", columns, 1);
      case APPLIED_WITH_TAG, APPLIED_BY_TAGGER ->
          new ScanSource("taggings", "applied_at > '-infinity'", columns, 1);
      case STARTS, ENDS, DUE ->
          new ScanSource("taggings", timeColumn(scan) + " IS NOT NULL", columns, 1);
      case DUE_OF_ENTITY -> new ScanSource("taggings", "due_at IS NOT NULL", columns, 2);
    };
  }

  private static String column(Scan scan, Scan.Part part) {
    return switch (part) {
      case NAME -> "name";
      case TYPE -> "entity_type";
      case ID -> "entity_id";
      case TAG -> "tag_id";
      case TAGGER -> "tagger";
      case TIME -> timeColumn(scan);
    };
  }

  private static String timeColumn(Scan scan) {
    return switch (scan) {
      case STARTS -> "starts_at";
      case ENDS -> "ends_at";
      case DUE, DUE_OF_ENTITY -> "due_at";
      default -> "applied_at";
    };
  }
}
