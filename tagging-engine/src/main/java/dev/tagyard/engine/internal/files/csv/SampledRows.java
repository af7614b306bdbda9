package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Refusal;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that are not blank. The first of them can be looked at before any is imported. */
final class SampledRows implements Rows {
  private static final int SAMPLE_ROWS = 1_000;
  private static final int SAMPLE_CHARS = 2 * RowReader.MAX_CHARS;

  private final Rows rows;
  private final Deque<Row> sample = new ArrayDeque<>();

  /** Thrown in its turn, so that the rows before it are imported wherever in the file it is. */
  private @Nullable Refusal unreadable;

  SampledRows(Rows rows) throws IOException {
    this.rows = rows;
    try {
      for (int chars = 0; sample.size() < SAMPLE_ROWS && chars < SAMPLE_CHARS; ) {
        Optional<Row> row = read();
        if (row.isEmpty()) {
          break;
        }
        sample.add(row.get());
        chars += row.get().chars();
      }
    } catch (Refusal refusal) {
      unreadable = refusal;
    }
  }

  /** The first rows, until {@link #next} takes them. */
  List<Row> sample() {
    return List.copyOf(sample);
  }

  @Override
  public Optional<Row> next() throws IOException {
    if (!sample.isEmpty()) {
      return Optional.of(sample.remove());
    }
    if (unreadable != null) {
      throw unreadable;
    }
    return read();
  }

  private Optional<Row> read() throws IOException {
    Optional<Row> row = rows.next();
    while (row.isPresent() && row.get().isBlank()) {
      row = rows.next();
    }
    return row;
  }
}
