package dev.tagyard.engine.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a webhook posts. Its path or query may hold a token, so messages name only its host. */
public final class WebhookUrl {
  private static final int MAX_LENGTH = 2048;
  private static final int MAX_PORT = 65_535;

  private final String text;
  private final URL url;

  private WebhookUrl(String text, URL url) {
    this.text = text;
    this.url = url;
  }

  public static WebhookUrl parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw Code.INVALID_WEBHOOK.refusal(
          "url has %d characters; the limit is %d", text.length(), MAX_LENGTH);
    }
    if (!text.matches("(?i)https?://[!-~]+")) {
      throw Code.INVALID_WEBHOOK.refusal(
          "url must start with https:// or http://, with spaces and other than ASCII percent-encoded");
    }
    URL url;
    try {
      url = new URI(text).toURL();
    } catch (URISyntaxException e) {
      throw Code.INVALID_WEBHOOK.refusal(
          "url is malformed at character %d; percent-encode it", e.getIndex() + 1);
    } catch (MalformedURLException | IllegalArgumentException e) {
      throw noHost();
    }
    if (requireNonNullElse(url.getAuthority(), "").contains("@")) {
      throw Code.INVALID_WEBHOOK.refusal(
          "url cannot hold a user or a password; verify the signature instead");
    }
    if (url.getHost().isEmpty() || url.getPort() == 0 || url.getPort() > MAX_PORT) {
      throw noHost();
    }
    return new WebhookUrl(text, url);
  }

  private static Refusal noHost() {
    return Code.INVALID_WEBHOOK.refusal(
        "url needs a host, and a port from 1 to %d or none", MAX_PORT);
  }

  public String text() {
    return text;
  }

  public boolean isSecure() {
    return url.getProtocol().equals("https");
  }

  /** In lower case. An IPv6 address is in brackets. */
  public String host() {
    return url.getHost().toLowerCase(Locale.ROOT);
  }

  public int port() {
    return url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
  }

  /** The path and the query. */
  public String target() {
    return url.getFile().startsWith("/") ? url.getFile() : "/" + url.getFile();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WebhookUrl that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return host() + ":" + port();
  }
}
