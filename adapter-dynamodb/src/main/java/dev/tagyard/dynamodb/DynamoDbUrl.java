package dev.tagyard.dynamodb;

import dev.tagyard.domain.Text;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreUrl;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.regions.Region;

/**
 * What {@code dynamodb://TABLE?region=REGION&endpoint=URL} says.
 *
 * @param endpoint null for the region's own
 */
record DynamoDbUrl(String table, Region region, @Nullable URI endpoint) {
  private static final Pattern REGION = Pattern.compile("[a-z0-9]+(-[a-z0-9]+)*");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

  static DynamoDbUrl parse(String text) {
    StoreUrl url =
        StoreUrl.parse(text).requireScheme("dynamodb").allowParameters("region", "endpoint");
    if (url.user().isPresent() || url.password().isPresent()) {
      // Not url.invalid, which would show the access key as a user.
      throw new StoreException(
          "a DynamoDB URL takes no credentials; give them as for any AWS SDK, such as in"
              + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
    }
    if (url.port().isPresent() || url.path().isPresent()) {
      throw url.invalid(
          "has a port or a path; write dynamodb://TABLE?region=REGION&endpoint=http://HOST:PORT");
    }
    String table =
        url.host()
            .filter(TableSetup::isTableName)
            .orElseThrow(() -> url.invalid("needs a table's name: 3-255 of A-Z a-z 0-9 _ - ."));
    URI endpoint = url.parameter("endpoint").map(given -> endpointOf(url, given)).orElse(null);
    return new DynamoDbUrl(table, regionOf(url), endpoint);
  }

  /** Whether the endpoint is on this machine, as an emulator is. */
  boolean isLoopback() {
    return endpoint != null && LOOPBACK.matcher(endpoint.getHost()).matches();
  }

  /** How messages name the store. */
  String describe() {
    return "DynamoDB table '%s' %s"
        .formatted(table, endpoint == null ? "in " + region : "at " + endpoint.getAuthority());
  }

  private static Region regionOf(StoreUrl url) {
    String name =
        url.parameter("region")
            .orElseThrow(() -> url.invalid("has no region; add one, as in ?region=us-east-1"));
    boolean known = Region.regions().stream().anyMatch(region -> region.id().equals(name));
    if (!REGION.matcher(name).matches()) {
      throw url.invalid(
          "has the malformed region %s; write it as in us-east-1".formatted(Text.quote(name)));
    }
    if (!known && url.parameter("endpoint").isEmpty()) {
      throw url.invalid(
          "has the unknown region %s; correct it, or for a new region give its endpoint too"
              .formatted(Text.quote(name)));
    }
    return Region.of(name);
  }

  @SuppressWarnings("UnusedException") // Its message repeats the text, which may hold a secret.
  private static URI endpointOf(StoreUrl url, String text) {
    StoreException invalid = url.invalid("needs an endpoint of the form http(s)://HOST:PORT");
    try {
      var endpoint = new URI(text);
      boolean web = "http".equals(endpoint.getScheme()) || "https".equals(endpoint.getScheme());
      if (!web || endpoint.getHost() == null || endpoint.getUserInfo() != null) {
        throw invalid;
      }
      return endpoint;
    } catch (URISyntaxException e) {
      throw invalid;
    }
  }
}
