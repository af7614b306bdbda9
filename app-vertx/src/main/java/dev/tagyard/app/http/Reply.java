package dev.tagyard.app.http;

import dev.tagyard.api.rest.HeaderValues;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A response that is ready to be sent. Most come from {@link JsonReply}. */
@FunctionalInterface
public interface Reply {
  Reply NO_CONTENT = response -> response.setStatusCode(204).end();

  /**
   * Writes the response and ends it. Runs on the request's own context. If it fails before anything
   * is written the caller gets a problem, and after that a broken connection.
   */
  Future<?> send(HttpServerResponse response);

  static Reply of(String mediaType, Buffer content) {
    return response -> response.putHeader(HttpHeaders.CONTENT_TYPE, mediaType).end(content);
  }

  default Reply status(int status) {
    return response -> send(response.setStatusCode(status));
  }

  default Reply header(String name, String value) {
    return response -> send(response.putHeader(name, value));
  }

  default Reply etag(String version) {
    return header("ETag", HeaderValues.etag(version));
  }

  /** Adds the time up to which starts and ends are reflected, unless it is null because all are. */
  default Reply asOf(@Nullable Instant time) {
    return time == null ? this : header(HeaderValues.AS_OF, time.toString());
  }
}
