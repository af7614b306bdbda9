package dev.tagyard.bench.load;

import dev.tagyard.bench.data.Dataset;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests that the benchmark makes of one tenant. */
public record TenantRequests(String name) {
  public static final TenantRequests MAIN = new TenantRequests("main");

  public String path(String rest) {
    return "/v1/tenants/" + name + "/" + rest;
  }

  public Request get(String rest) {
    return Request.get(path(rest));
  }

  public Request entity(long id) {
    return get(entityPath(id));
  }

  public Request apply(long id, List<String> tags, String tagger) {
    return applying(id, tags, "\"tagger\":\"" + tagger + '"');
  }

  /** Applies one tag, with an end such as {@code endsAt} or {@code activeFor}. */
  public Request applyEnding(long id, String tag, String field, Object value) {
    return applying(id, List.of(tag), '"' + field + "\":\"" + value + '"');
  }

  public Request remove(long id, String tag) {
    return Request.of("DELETE", path(entityPath(id) + "/tags/" + tag), "");
  }

  public Request forget(long id) {
    return Request.of("DELETE", path(entityPath(id)), "");
  }

  public Request putState(long id, String json) {
    return Request.of("PUT", path(entityPath(id) + "/state"), json);
  }

  public Request count(String query) {
    return get("entities?count=true&limit=1&q=" + encoded(query));
  }

  public Request page(String query, int limit, @Nullable String cursor) {
    return get("entities?limit=" + limit + "&q=" + encoded(query) + after(cursor));
  }

  public Request facets(String query, int limit) {
    return get("facets?limit=" + limit + "&q=" + encoded(query));
  }

  /** The number of the tenant's last event. */
  public long head(Connection connection) {
    return sequenceOf(connection.call(get("events?limit=1")).json().get("head").asText());
  }

  /** The number in a position of the feed. */
  public static long sequenceOf(String position) {
    return Long.parseLong(position.split("-", 2)[0]);
  }

  /** The parameter that goes on from a cursor, if there is one. */
  public static String after(@Nullable String cursor) {
    return cursor == null ? "" : "&cursor=" + encoded(cursor);
  }

  private Request applying(long id, List<String> tags, String field) {
    return Request.of(
        "POST",
        path(entityPath(id) + "/tags"),
        "{\"tags\":[\"" + String.join("\",\"", tags) + "\"]," + field + "}");
  }

  private static String entityPath(long id) {
    return "entities/" + Dataset.TYPE + "/" + id;
  }

  public static String encoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
