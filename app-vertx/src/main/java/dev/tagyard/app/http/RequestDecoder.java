package dev.tagyard.app.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.api.rest.HeaderValues;
import dev.tagyard.api.rest.QueryParameters;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a request's path, query and headers, which arrive as one character for each byte. Invalid
 * UTF-8 is rejected, since replacing it could make two different ids equal.
 */
final class RequestDecoder {
  private RequestDecoder() {}

  /** In a path, {@code +} is a plus. */
  static String ofSegment(String sent) {
    return unescape("the path segment", sent, sent.replace("+", "%2B"));
  }

  /** Decodes a query string. Only {@code &} separates its parameters. */
  static QueryParameters ofQuery(@Nullable String sent, List<String> allowed) {
    if (sent == null) {
      return QueryParameters.NONE;
    }
    Map<String, List<String>> values = new HashMap<>();
    for (var pairs = new StringTokenizer(sent, "&"); pairs.hasMoreTokens(); ) {
      String[] sides = pairs.nextToken().split("=", 2);
      String name = ofQueryPart(sides[0]);
      if (!allowed.contains(name)) {
        throw Code.INVALID_REQUEST.refusal(
            "the query parameter %s is unknown; this call takes %s",
            Text.quote(name), allowed.isEmpty() ? "none" : String.join(", ", allowed));
      }
      values
          .computeIfAbsent(name, unused -> new ArrayList<>())
          .add(sides.length == 2 ? ofQueryPart(sides[1]) : "");
    }
    return new QueryParameters(values);
  }

  /** In a query, {@code +} is a space. */
  private static String ofQueryPart(String sent) {
    return unescape("the query's", sent, sent);
  }

  static String ofHeader(String name, String sent) {
    return utf8("the header " + name, sent, sent);
  }

  /** Takes the result of {@link #ofHeader}, and unescapes it if it is a display string. */
  static String ofText(String name, String header) {
    return HeaderValues.escapedText(header)
        .map(escaped -> new String(escaped.getBytes(UTF_8), ISO_8859_1).replace("+", "%2B"))
        .map(bytes -> unescape("the header " + name, header, bytes))
        .orElse(header);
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
