package dev.tagyard.app.api;

import dev.tagyard.app.http.Call;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.tagging.IfMatch;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Versions and preconditions, as HTTP spells them. */
final class ETags {
  private static final Pattern ETAG = Pattern.compile("(?<weak>W/)?\"(?<version>[^\"]*)\"");

  private ETags() {}

  static String of(String version) {
    return '"' + version + '"';
  }

  /** {@code If-Match} together with {@code If-None-Match: *}, for a write that can create. */
  static IfMatch ifMatchOrAbsent(Call call) {
    String header = call.header("If-None-Match").orElse(null);
    if (header == null) {
      return ifMatch(call);
    }
    if (!header.equals("*") || call.header("If-Match").isPresent()) {
      throw Code.INVALID_REQUEST.refusal(
          "If-None-Match can only be *, without If-Match; send one to create, or the other to replace");
    }
    return IfMatch.ABSENT;
  }

  /** A weak ETag never matches. */
  static IfMatch ifMatch(Call call) {
    String header = call.header("If-Match").orElse(null);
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
}
