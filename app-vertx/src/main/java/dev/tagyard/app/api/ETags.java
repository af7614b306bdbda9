package dev.tagyard.app.api;

import dev.tagyard.app.http.Call;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.IfMatch;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An entity's version, as HTTP spells it. */
final class ETags {
  private static final Pattern ETAG = Pattern.compile("(?<weak>W/)?\"(?<version>[^\"]*)\"");

  private ETags() {}

  static String of(Entity entity) {
    return '"' + entity.version() + '"';
  }

  /** Every entity can be read, so {@code *} always holds. A weak ETag never does. */
  static IfMatch ifMatch(Call call) {
    String header = call.header("If-Match").orElse("*");
    if (header.equals("*")) {
      return IfMatch.ANY;
    }
    Set<String> versions = new HashSet<>();
    for (String member : header.split(",", -1)) {
      Matcher etag = ETAG.matcher(member.strip());
      if (!etag.matches()) {
        throw Code.INVALID_REQUEST.refusal(
            "If-Match cannot be %s; send the entity's ETag, with its quotes", Text.quote(header));
      }
      if (etag.group("weak") == null) {
        versions.add(etag.group("version"));
      }
    }
    return new IfMatch(versions);
  }
}
