package dev.tagyard.sqlite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement for many rows at once, since a call through JDBC costs more than a row does. */
@SuppressWarnings("ArrayRecordComponent") // It only carries the arguments to the statement.
record MultiRowSql(String sql, @Nullable Object[] arguments) {
  private static final int MOST_ROWS = 128;

  /**
   * Statements that cover all the rows. Each takes a power of two of them, so that few need to be
   * prepared.
   *
   * @param template has {@code %s} where the list of rows goes
   * @param placeholder the parameters of one row
   * @param shared the first arguments, which are the same for all rows
   */
  static List<MultiRowSql> of(
      String template, String placeholder, List<@Nullable Object[]> rows, Object... shared) {
    List<MultiRowSql> statements = new ArrayList<>();
    for (int done = 0; done < rows.size(); ) {
      int count = Integer.highestOneBit(Math.min(rows.size() - done, MOST_ROWS));
      List<@Nullable Object> arguments = new ArrayList<>(Arrays.asList(shared));
      rows.subList(done, done + count).forEach(row -> Collections.addAll(arguments, row));
      String list = String.join(",", Collections.nCopies(count, placeholder));
      statements.add(new MultiRowSql(template.replace("%s", list), arguments.toArray()));
      done += count;
    }
    return statements;
  }
}
