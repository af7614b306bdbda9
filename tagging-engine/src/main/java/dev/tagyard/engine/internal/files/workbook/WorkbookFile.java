package dev.tagyard.engine.internal.files.workbook;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * A temporary copy of a workbook, since a zip is read from its end. Closing it deletes the file,
 * which stays readable to whoever has it open.
 */
final class WorkbookFile implements Closeable {
  private static final long MAX_BYTES = 128L << 20;

  /** A library holds a zip's whole directory in memory. */
  static final int MAX_PARTS = 10_000;

  private final Path path;

  WorkbookFile(InputStream zip) throws IOException {
    try {
      this.path = Files.createTempFile("tagyard-", ".xlsx");
    } catch (IOException e) {
      throw Spool.unwritable(e);
    }
    try {
      copy(zip);
      requireWorkbook();
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  File file() {
    return path.toFile();
  }

  @Override
  public void close() {
    if (!file().delete()) {
      file().deleteOnExit(); // Windows keeps a file that is open.
    }
  }

  static Refusal damaged(Exception cause) {
    return Code.INVALID_REQUEST
        .refusal("the workbook is damaged or cut short; save it again, as .xlsx or CSV")
        .causedBy(cause);
  }

  static Refusal tooLarge(String what, long limit) {
    return Code.TOO_LARGE.refusal(
        "%s more than the limit of %d MiB; save the sheet as CSV", what, limit >> 20);
  }

  private void copy(InputStream zip) throws IOException {
    try (OutputStream copy =
        new ProxyOutputStream(Files.newOutputStream(path)) {
          @Override
          protected void handleIOException(IOException e) {
            throw Spool.unwritable(e); // It is no fault of the caller's file.
          }
        }) {
      if (IOUtils.copyLarge(zip, copy, 0, MAX_BYTES + 1) > MAX_BYTES) {
        throw tooLarge("the workbook or zip has", MAX_BYTES);
      }
    }
  }

  private void requireWorkbook() throws IOException {
    try (var zip = new ZipFile(file())) {
      if (zip.size() > MAX_PARTS || zip.stream().noneMatch(it -> it.getName().startsWith("xl/"))) {
        throw Code.INVALID_REQUEST.refusal(
            "the file is a zip, and not an .xlsx workbook; import the CSV file that it holds, or"
                + " save it as .xlsx or CSV");
      }
    } catch (ZipException e) {
      throw Code.INVALID_REQUEST
          .refusal("the file is a zip or a workbook that is damaged or cut short; save it again")
          .causedBy(e);
    }
  }
}
