package dev.tagyard.engine.internal.files;

import dev.tagyard.domain.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads a file's lines, with any line ending. Undecodable bytes are marked, to be reported later.
 */
public final class Lines {
  /** The mark: a lone surrogate, which no decoder produces from valid bytes. */
  private static final char UNDECODABLE = '\uDBFF';

  private final Reader text;
  private final Charset charset;
  private final int maxChars;
  private final char[] buffer = new char[16 * 1024];
  private final Deque<String> unread = new ArrayDeque<>();
  private int position;
  private int end;
  private boolean afterReturn;
  private long number;

  private Lines(InputStream bytes, Charset charset, int maxChars) {
    this.text =
        new InputStreamReader(
            bytes,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE)));
    this.charset = charset;
    this.maxChars = maxChars;
  }

  /** Reads in {@code charset} unless a byte-order mark names another. */
  public static Lines of(InputStream file, Charset charset, int maxChars) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new Lines(
        bytes, bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : charset, maxChars);
  }

  /** Whether some of the bytes behind this text were not in the file's encoding. */
  public static boolean isDamaged(String text) {
    return text.indexOf(UNDECODABLE) >= 0 && text.codePoints().anyMatch(c -> c == UNDECODABLE);
  }

  /** The text with U+FFFD for its undecodable bytes. */
  public static String displayed(String text) {
    var shown = new StringBuilder();
    text.codePoints().forEach(c -> shown.appendCodePoint(c == UNDECODABLE ? 0xFFFD : c));
    return shown.toString();
  }

  public Charset charset() {
    return charset;
  }

  /** The number of the last line that was read, from 1. */
  public long number() {
    return number;
  }

  /** The next line, without its end. Refuses one that is too long, without reading all of it. */
  public Optional<String> next() throws IOException {
    Optional<String> line = unread.isEmpty() ? read() : Optional.of(unread.pop());
    if (line.isPresent()) {
      number++;
    }
    return line;
  }

  /** Puts back the last lines that were read. */
  public void unread(List<String> lines) {
    for (int i = lines.size() - 1; i >= 0; i--) {
      unread.push(lines.get(i));
    }
    number -= lines.size();
  }

  private Optional<String> read() throws IOException {
    if (afterReturn && fill() && buffer[position] == '\n') {
      position++;
    }
    afterReturn = false;
    var line = new StringBuilder();
    while (fill()) {
      int start = position;
      while (position < end && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      line.append(buffer, start, position - start);
      if (line.length() > maxChars) {
        throw Code.TOO_LARGE.refusal(
            "line %d is longer than the limit of %d characters", number + 1, maxChars);
      }
      if (position < end) {
        afterReturn = buffer[position++] == '\r';
        return Optional.of(line.toString());
      }
    }
    return line.isEmpty() ? Optional.empty() : Optional.of(line.toString());
  }

  private boolean fill() throws IOException {
    if (position == end) {
      position = 0;
      end = Math.max(0, text.read(buffer));
    }
    return position < end;
  }
}
