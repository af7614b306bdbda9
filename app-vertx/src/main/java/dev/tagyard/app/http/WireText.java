package dev.tagyard.app.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;

/**
 * Reads the text of a request's line and headers, which arrive as one character for each byte. What
 * is not UTF-8 is refused, since replacing it would make two different ids one.
 */
final class WireText {
  private WireText() {}

  /** In a path, {@code +} is a plus. */
  static String ofSegment(String sent) {
    return unescape("the path segment", sent, sent.replace("+", "%2B"));
  }

  /** In a query, {@code +} is a space. */
  static String ofQueryPart(String sent) {
    return unescape("the query's", sent, sent);
  }

  static String ofHeader(String name, String sent) {
    return utf8("the header " + name, sent, sent);
  }

  private static String unescape(String what, String sent, String formEncoded) {
    try {
      return utf8(what, sent, URLDecoder.decode(formEncoded, ISO_8859_1));
    } catch (IllegalArgumentException e) {
      throw Code.INVALID_REQUEST
          .refusal(
              "%s %s has a broken escape; write a percent sign as %%25", what, Text.quote(sent))
          .causedBy(e);
    }
  }

  private static String utf8(String what, String sent, String bytes) {
    if (Text.utf8Length(bytes) == bytes.length()) {
      return bytes;
    }
    try {
      return UTF_8.newDecoder().decode(ISO_8859_1.encode(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw Code.INVALID_REQUEST
          .refusal("%s %s is not UTF-8; encode it as that", what, Text.quote(sent))
          .causedBy(e);
    }
  }
}
