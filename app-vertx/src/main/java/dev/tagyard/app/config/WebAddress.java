package dev.tagyard.app.config;

import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Locale;

/**
 * URLs and origins in the configuration. A refusal does not repeat the value, which may hold a
 * password.
 */
final class WebAddress {
  static final Shape<URI> URL =
      (path, value) -> {
        try {
          var url = new URI(Shape.TEXT.read(path, value));
          if (url.getHost() != null
              && url.getUserInfo() == null
              && ("https".equals(url.getScheme()) || "http".equals(url.getScheme()))) {
            return url;
          }
          throw malformed(path);
        } catch (URISyntaxException e) {
          throw malformed(path);
        }
      };

  /** {@code *}, or an origin spelled as a browser sends it. */
  static final Shape<String> ORIGIN =
      (path, value) -> {
        if (Shape.TEXT.read(path, value).equals("*")) {
          return "*";
        }
        URI url = URL.read(path, value);
        if (url.getPath().length() > 1 || url.getQuery() != null) {
          throw Code.INVALID_REQUEST.refusal(
              "%s has a path; give only the scheme, the host and the port", path);
        }
        boolean defaultPort =
            url.getPort() < 0 || url.getPort() == (url.getScheme().equals("https") ? 443 : 80);
        return url.getScheme()
            + "://"
            + url.getHost().toLowerCase(Locale.ROOT)
            + (defaultPort ? "" : ":" + url.getPort());
      };

  private WebAddress() {}

  private static Refusal malformed(String path) {
    return Code.INVALID_REQUEST.refusal(
        "%s must be like https://example.com, with no user, password or wildcard", path);
  }
}
