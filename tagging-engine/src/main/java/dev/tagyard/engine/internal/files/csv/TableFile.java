package dev.tagyard.engine.internal.files.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tagyard.api.rest.Gzip;
import dev.tagyard.domain.Code;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.internal.files.workbook.Workbook;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a file as what its first bytes say it is, and refuses by name what is no table. */
final class TableFile implements Closeable {
  private static final int START_BYTES = 256;
  private static final String ZIP = "PK\003\004";
  private static final String COMPOUND_DOCUMENT = "\320\317\021\340";
  private static final Pattern JSON =
      Pattern.compile("(?:\357\273\277)?\\s*(?:\\[\\s*[\\[\\]{\"]|\\{\\s*[\"}])");

  private final InputStream bytes;
  private @Nullable Workbook workbook;

  /** Closing it leaves the stream open. */
  TableFile(InputStream file) throws IOException {
    this.bytes = new BufferedInputStream(Gzip.unpacked(file));
  }

  /** {@code reserve} is told how much memory a workbook needs, and may refuse. */
  Table open(CsvImport options, HeaderSearch search, LongConsumer reserve) throws IOException {
    bytes.mark(START_BYTES);
    String start = new String(bytes.readNBytes(START_BYTES), ISO_8859_1);
    bytes.reset();
    if (start.startsWith(ZIP)) {
      workbook = Workbook.open(bytes, options.sheetName(), reserve);
      return Table.ofSheet(workbook, search);
    }
    if (start.startsWith(COMPOUND_DOCUMENT)) {
      throw Code.INVALID_REQUEST.refusal(
          "the file is an old .xls workbook, or has a password; save it as .xlsx or CSV, with no"
              + " password");
    }
    if (JSON.matcher(start).lookingAt()) {
      throw Code.INVALID_REQUEST.refusal(
          "the file is JSON; convert it to CSV, or restore it if it is a backup");
    }
    if (options.sheetName().isPresent()) {
      throw Code.INVALID_REQUEST.refusal("the file is not a workbook; leave out the option sheet");
    }
    return Table.ofText(bytes, options, search);
  }

  @Override
  public void close() throws IOException {
    try (bytes) {
      if (workbook != null) {
        workbook.close();
      }
    }
  }
}
