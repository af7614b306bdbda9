package dev.tagyard.postgres;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import io.vertx.sqlclient.Row;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A range as one walk of an index, which reads no more entries than the range's limit. */
final class ScanStatement {
  private final Range range;
  private final ScanSource source;
  private final Parameters parameters;
  private final int fixed;

  private ScanStatement(TenantId tenant, Range range) {
    this.range = range;
    source = ScanSource.of(range.scan());
    parameters = new Parameters(tenant);
    fixed = range.prefix().size();
  }

  static Statement of(TenantId tenant, Range range) {
    return new ScanStatement(tenant, range).build();
  }

  /** A row holds only the parts that follow the range's prefix. */
  static ScanKey key(Range range, Row row) {
    List<String> parts = new ArrayList<>(range.prefix());
    for (int i = 0; i < row.size(); i++) {
      parts.add(
          row.getValue(i) instanceof OffsetDateTime time
              ? ScanKey.timePart(time.toInstant())
              : row.getString(i));
    }
    return new ScanKey(range.scan(), List.copyOf(parts));
  }

  private Statement build() {
    boolean ascending = range.order() == Order.ASC;
    Bound start = ascending ? range.low() : range.high();
    Bound end = ascending ? range.high() : range.low();
    String onward = ascending ? ">" : "<";
    String before = ascending ? "<" : ">";

    var where = new StringJoiner(" AND ").add("tenant = $1").add(source.filter());
    for (int i = 0; i < fixed; i++) {
      where.add(source.columns().get(i) + " = " + bind(i, range.prefix().get(i)));
    }
    if (start != null) {
      where.add(compare(onward, start));
    }
    if (end == null || end.parts().size() == 1) {
      return parameters.of(walk(end == null ? where : where.add(compare(before, end))));
    }
    // An index walk is ended only by the first column of a row comparison. Tested inside the limit,
    // the other columns would discard entries without end.
    where.add(compare(before, Bound.including(end.parts().get(0))));
    return parameters.of(
        ("SELECT * FROM (" + walk(where) + ") walk WHERE " + compare(before, end))
            + (" ORDER BY " + source.ordering(fixed, range.order())));
  }

  private String walk(StringJoiner where) {
    List<String> columns = source.columns();
    return ("SELECT " + String.join(", ", columns.subList(fixed, columns.size())))
        + (" FROM " + source.table() + " WHERE " + where)
        + (" ORDER BY " + source.ordering(fixed, range.order()))
        + (" LIMIT " + parameters.add((long) range.limit()));
  }

  private String compare(String operator, Bound bound) {
    var columns = new StringJoiner(", ", "(", ")");
    var values = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < bound.parts().size(); i++) {
      columns.add(source.columns().get(fixed + i));
      values.add(bind(fixed + i, bound.parts().get(i)));
    }
    return columns + " " + operator + (bound.inclusive() ? "= " : " ") + values;
  }

  private String bind(int position, String part) {
    boolean isTime = range.scan().parts().get(position) == Scan.Part.TIME;
    return parameters.add(isTime ? Column.timestamp(ScanKey.timeOf(part)) : part);
  }
}
