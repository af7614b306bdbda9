package dev.tagyard.api.rest;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.tagging.IfMatch;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The headers that carry a request's actor, key and precondition, and a reply's version and time.
 */
public final class HeaderValues {

  public static final String ACTOR = "Tagyard-Actor";
  public static final String AS_OF = "Tagyard-As-Of";
  public static final String IDEMPOTENCY_KEY = "Idempotency-Key";
  public static final String IF_MATCH = "If-Match";
  public static final String IF_NONE_MATCH = "If-None-Match";

  private static final Pattern ETAG = Pattern.compile("(?<weak>W/)?\"(?<version>[^\"]*)\"");

  private static final Pattern PLAIN_TEXT = Pattern.compile("[!-~]([ -~]*[!-~])?");
  private static final Pattern DISPLAY_STRING = Pattern.compile("%\"(?<escaped>[^\"]*)\"");

  private HeaderValues() {}

  /**
   * Writes an RFC 9651 display string, such as {@code %"Zo%c3%ab"}, unless the text is plain ASCII.
   * The JDK's client would replace other characters with '?', and trim spaces.
   */
  public static String writeText(String text) {
    if (PLAIN_TEXT.matcher(text).matches() && escapedText(text).isEmpty()) {
      return text;
    }
    return "%\""
        + HexFormat.of().withPrefix("%").formatHex(text.getBytes(StandardCharsets.UTF_8))
        + '"';
  }

  /** The percent-encoded text, if the header is a display string. */
  public static Optional<String> escapedText(String header) {
    Matcher display = DISPLAY_STRING.matcher(header);
    return display.matches() ? Optional.of(display.group("escaped")) : Optional.empty();
  }

  public static String etag(String version) {
    return '"' + version + '"';
  }

  /** Reads the headers of a write that can create. Each is null if it was not sent. */
  public static IfMatch readPrecondition(@Nullable String ifMatch, @Nullable String ifNoneMatch) {
    if (ifNoneMatch == null) {
      return readIfMatch(ifMatch);
    }
    if (!ifNoneMatch.equals("*") || ifMatch != null) {
      throw Code.INVALID_REQUEST.refusal(
          "If-None-Match can only be *, without If-Match; send one to create, or the other to replace");
    }
    return IfMatch.ABSENT;
  }

  /** The headers for a write that can create. */
  public static Map<String, String> writePrecondition(IfMatch ifMatch) {
    return ifMatch.equals(IfMatch.ABSENT) ? Map.of(IF_NONE_MATCH, "*") : writeIfMatch(ifMatch);
  }

  /** A weak ETag never matches. */
  public static IfMatch readIfMatch(@Nullable String header) {
    if (header == null) {
      return IfMatch.ANY;
    }
    if (header.equals("*")) {
      return IfMatch.PRESENT;
    }
    Set<String> versions = new HashSet<>();
    for (String member : header.split(",", -1)) {
      Matcher etag = ETAG.matcher(member.strip());
      if (!etag.matches()) {
        throw Code.INVALID_REQUEST.refusal(
            "If-Match cannot be %s; send an ETag, with its quotes", Text.quote(header));
      }
      if (etag.group("weak") == null) {
        versions.add(etag.group("version"));
      }
    }
    return new IfMatch(versions, false);
  }

  public static Map<String, String> writeIfMatch(IfMatch ifMatch) {
    Set<String> versions = ifMatch.versions();
    if (versions == null) {
      return ifMatch.orAbsent() ? Map.of() : Map.of(IF_MATCH, "*");
    }
    // Other text is no version of anything, and could break the header. A weak ETag matches
    // nothing.
    String etags =
        versions.stream()
            .filter(version -> version.matches("\\w+"))
            .map(HeaderValues::etag)
            .collect(Collectors.joining(", "));
    return Map.of(IF_MATCH, etags.isEmpty() ? "W/\"\"" : etags);
  }
}
