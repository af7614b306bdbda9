package dev.tagyard.app.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A client that checks all its traffic against the OpenAPI document. A path is under the tenant's
 * prefix unless it starts with a slash. JSON may be written loosely: {@code {tags: ['a']}}.
 */
public record Api(URI server, String tenant, Map<String, String> headers) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final JsonMapper LOOSE =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  public static JsonNode json(String loose) {
    try {
      return LOOSE.readTree(loose);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(loose, e);
    }
  }

  /** Percent-encodes text for a path or a query. */
  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** A client that also sends this header. */
  public Api with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Api(server, tenant, more);
  }

  public Answer get(String path) {
    return send("GET", path, new byte[0]);
  }

  public Answer delete(String path) {
    return send("DELETE", path, new byte[0]);
  }

  public Answer post(String path, String json) {
    return send("POST", path, json(json).toString().getBytes(UTF_8));
  }

  public Answer put(String path, String json) {
    return send("PUT", path, json(json).toString().getBytes(UTF_8));
  }

  public Answer patch(String path, String json) {
    return send("PATCH", path, json(json).toString().getBytes(UTF_8));
  }

  /** Sends a body as it is: as JSON, unless {@link #with} has set a Content-Type. */
  public Answer send(String method, String path, byte[] body) {
    var request =
        HttpRequest.newBuilder(uri(path)).method(method, BodyPublishers.ofByteArray(body));
    if (body.length > 0) {
      request.header("Content-Type", "application/json");
    }
    headers.forEach(request::setHeader);
    HttpResponse<String> response = HTTP.sendAsync(request.build(), BodyHandlers.ofString()).join();
    var answer = new Answer(response.statusCode(), response.headers(), response.body());
    OpenApiCheck.verify(response.request(), body, answer);
    return answer;
  }

  public URI uri(String path) {
    return URI.create(
        server + (path.startsWith("/") ? path : "/v1/tenants/" + tenant + "/" + path));
  }

  /** Applies tags to an entity, given as {@code deal/1}, and expects success. */
  public Answer apply(String entity, String... tags) {
    return post("entities/" + entity + "/tags", "{tags: " + LOOSE.valueToTree(tags) + "}")
        .expect(200);
  }

  /** The names of the tags that an entity, given as {@code deal/1}, has. */
  public List<String> tagsOf(String entity) {
    return get("entities/" + entity).expect(200).texts("/tags", "/name");
  }

  /** The entities that a query string finds, as {@code type:id}. */
  public List<String> find(String query) {
    return get("entities?" + query).expect(200).entities();
  }

  /** Waits for the job that a call has started. */
  public void finish(Answer accepted) {
    String job = accepted.expect(202).header("Location");
    await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(60))
        .until(() -> get(job).expect(200).text("/status"), status -> !status.equals("running"));
    get(job).has("{status: 'done'}");
  }
}
