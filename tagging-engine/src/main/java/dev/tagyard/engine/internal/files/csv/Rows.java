package dev.tagyard.engine.internal.files.csv;

import java.io.IOException;
import java.util.Optional;

/** The rows of a CSV file or of a sheet, read one at a time. */
@FunctionalInterface
interface Rows {
  /** The next row, which may be blank. */
  Optional<Row> next() throws IOException;
}
