package dev.tagyard.app.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.ImportResult.Warning;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * An import's rejected rows, in a temporary file until the reply is sent. They cannot be sent
 * sooner, since a browser reads nothing until its upload is done. It keeps whole rows, up to a
 * limit.
 */
final class RejectsFile extends Writer {
  static final long MAX_CHARS = 256L << 20;

  private final FileChannel file;
  private final Writer text;
  private long room;
  private boolean betweenRows;
  private boolean cut;

  RejectsFile(long maxChars) {
    this.room = maxChars;
    try {
      this.file =
          FileChannel.open(Files.createTempFile("tagyard-", ".csv"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw unwritable(e);
    }
    this.text = new BufferedWriter(Channels.newWriter(file, UTF_8));
  }

  @Override
  public void write(char[] chars, int offset, int length) {
    cut |= room <= 0 && betweenRows;
    if (!cut && length > 0) {
      try {
        text.write(chars, offset, length);
      } catch (IOException e) {
        throw unwritable(e);
      }
      room -= length;
      // Only a row ends so: a line break inside a cell has no carriage return.
      betweenRows = length > 1 && "\r\n".equals(new String(chars, offset + length - 2, 2));
    }
  }

  /** The import's warnings, and one more if rows were left out here. */
  List<Warning> warningsWith(ImportResult result) {
    List<Warning> warnings = new ArrayList<>(result.warnings());
    if (cut) {
      warnings.add(
          new Warning(
              "rejects-cut",
              "the rejected rows are too many for one reply, which has only the first; the command line's --rejects writes them all"));
    }
    return warnings;
  }

  /** Reads it from the start. */
  Reader read() throws IOException {
    text.flush();
    return Channels.newReader(file.position(0), UTF_8);
  }

  @Override
  public void flush() {}

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** It is no fault of the caller's file, as any other failure of a stream here is. */
  private static Refusal unwritable(IOException cause) {
    return Code.STORE_UNAVAILABLE
        .refusal("the rejected rows cannot be kept; make room in java.io.tmpdir, or move that")
        .causedBy(cause);
  }
}
