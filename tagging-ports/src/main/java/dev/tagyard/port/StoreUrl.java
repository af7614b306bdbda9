package dev.tagyard.port;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a store is: {@code scheme://user:password@host:port/path?name=value}. Every part but the
 * scheme and the {@code //} is optional, and comes back percent-decoded; {@code +} is a plus.
 *
 * <p>Neither {@link #toString} nor any error shows the password or a parameter's value.
 */
public final class StoreUrl {
  private static final int MAX_PORT = 65_535;

  /** {@link URI#getHost} refuses underscores, which container names often have. */
  private static final Pattern AUTHORITY =
      Pattern.compile(
          "(?:(?<user>[^:]*)(?::(?<password>.*))?@)?"
              + "(?:\\[(?<address>[^\\]@]+)]|(?<name>[^:@]*))(?::(?<port>\\d{1,5}))?");

  private final String scheme;
  private final String user;
  private final String password;
  private final String host;
  private final OptionalInt port;
  private final String path;
  private final Map<String, String> parameters;

  private StoreUrl(URI uri, Matcher authority) {
    scheme = uri.getScheme().toLowerCase(Locale.ROOT);
    user = decode(authority.group("user"));
    password = decode(authority.group("password"));
    host = requireNonNullElse(authority.group("address"), authority.group("name"));
    port = portOf(authority.group("port"));
    path = decode(uri.getRawPath().replaceFirst("^/", ""));
    parameters = parametersOf(requireNonNullElse(uri.getRawQuery(), ""));
  }

  /**
   * Reads a URL.
   *
   * @throws StoreException if it is malformed
   */
  public static StoreUrl parse(String text) {
    URI uri = uriOf(text);
    if (uri.getScheme() == null || !uri.getRawSchemeSpecificPart().startsWith("//")) {
      throw malformed("it does not start with scheme://");
    }
    // Otherwise part of a password would pass for a host or a path, and be shown.
    if (uri.getRawFragment() != null || (uri.getRawPath() + uri.getRawQuery()).contains("@")) {
      throw malformed("it has a # or a stray @; percent-encode / ? # @ in a password or a value");
    }
    Matcher authority = AUTHORITY.matcher(requireNonNullElse(uri.getRawAuthority(), ""));
    if (!authority.matches()) {
      throw malformed("write its server as host or host:port, with a number for the port");
    }
    return new StoreUrl(uri, authority);
  }

  /** In lower case. */
  public String scheme() {
    return scheme;
  }

  public Optional<String> user() {
    return unlessEmpty(user);
  }

  public Optional<String> password() {
    return unlessEmpty(password);
  }

  /** A name or an address, without the brackets of IPv6. */
  public Optional<String> host() {
    return unlessEmpty(host);
  }

  public OptionalInt port() {
    return port;
  }

  /** What follows the first slash. */
  public Optional<String> path() {
    return unlessEmpty(path);
  }

  public Optional<String> parameter(String name) {
    return Optional.ofNullable(parameters.get(name));
  }

  /** Returns this if its scheme is one of {@code known}, and otherwise throws. */
  public StoreUrl requireScheme(String... known) {
    if (!List.of(known).contains(scheme)) {
      throw invalid("has the wrong scheme; use " + String.join(" or ", known));
    }
    return this;
  }

  /** Returns this if it has no parameter but the {@code known} ones, and otherwise throws. */
  public StoreUrl allowParameters(String... known) {
    for (String name : parameters.keySet()) {
      if (!List.of(known).contains(name)) {
        String cure = known.length == 0 ? "it takes none" : "it takes " + String.join(", ", known);
        throw invalid("has the unknown parameter " + Text.quote(name) + "; " + cure);
      }
    }
    return this;
  }

  /** An error about this URL. {@code problem} follows it in a sentence: "has no host". */
  public StoreException invalid(String problem) {
    return new StoreException("the store URL " + this + " " + problem);
  }

  /** The URL on one line, without its password and parameters. */
  @Override
  public String toString() {
    String shown =
        scheme
            + "://"
            + (user.isEmpty() ? "" : user + "@")
            + (host.contains(":") ? "[" + host + "]" : host)
            + (port.isPresent() ? ":" + port.getAsInt() : "")
            + (path.isEmpty() ? "" : "/" + path);
    return shown.replaceAll("\\p{Cntrl}", "?");
  }

  @SuppressWarnings("UnusedException") // Its message holds the whole URL.
  private static URI uriOf(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw malformed(
          e.getReason().toLowerCase(Locale.ROOT)
              + "; write scheme://user:password@host:port/path, and percent-encode special"
              + " characters");
    }
  }

  private static OptionalInt portOf(@Nullable String digits) {
    if (digits == null) {
      return OptionalInt.empty();
    }
    int port = Integer.parseInt(digits);
    if (port < 1 || port > MAX_PORT) {
      throw malformed("its port is not from 1 to " + MAX_PORT);
    }
    return OptionalInt.of(port);
  }

  private static Map<String, String> parametersOf(String query) {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String pair : query.split("&", -1)) {
      if (pair.isEmpty()) {
        continue;
      }
      String[] sides = pair.split("=", 2);
      if (sides.length < 2) {
        throw malformed("a parameter has no value; write name=value, and & in a value as %26");
      }
      String name = decode(sides[0]);
      if (parameters.put(name, decode(sides[1])) != null) {
        throw malformed("it gives the parameter " + Text.quote(name) + " twice");
      }
    }
    return parameters;
  }

  private static String decode(@Nullable String raw) {
    return raw == null ? "" : URLDecoder.decode(raw.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private static Optional<String> unlessEmpty(String part) {
    return part.isEmpty() ? Optional.empty() : Optional.of(part);
  }

  private static StoreException malformed(String problem) {
    return new StoreException("the store URL is malformed: " + problem);
  }
}
