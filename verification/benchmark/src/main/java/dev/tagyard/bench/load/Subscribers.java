package dev.tagyard.bench.load;

import static org.awaitility.Awaitility.await;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.PoolOptions;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Live streams of one feed, which note how long after its {@code time} each event arrives. */
public final class Subscribers implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final String END_OF_EVENT = "\n\n";
  private static final String SEQUENCE = "\"sequence\":\"";
  private static final String TIME = "\"time\":\"";

  private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
  private final HttpClient client;
  private final List<Reader> readers;
  private volatile Timings delays = new Timings();
  private volatile @Nullable String fault;

  /** Returns once every stream is open, at the event after {@code position}. */
  public Subscribers(int port, TenantRequests tenant, long position, int streams) {
    client = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(streams));
    readers = Stream.generate(() -> new Reader(position)).limit(streams).toList();
    try {
      readers.forEach(
          reader -> open(port, tenant.path("events?after=" + position), reader).await());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /**
   * Waits until every stream has had each event up to {@code sequence}, once and in order. Returns
   * the delays since the last call.
   */
  public Timings awaitEvent(long sequence) {
    await("every stream at event " + sequence)
        .atMost(PATIENCE)
        .until(() -> fault != null || readers.stream().allMatch(it -> it.position >= sequence));
    Expect.that(fault == null, String.valueOf(fault));
    Timings taken = delays;
    delays = new Timings();
    return taken;
  }

  @Override
  public void close() {
    vertx.close().await();
  }

  private Future<HttpClientResponse> open(int port, String target, Reader reader) {
    return client
        .request(HttpMethod.GET, port, "127.0.0.1", target)
        .compose(request -> subscribe(request, reader));
  }

  private Future<HttpClientResponse> subscribe(HttpClientRequest request, Reader reader) {
    return request
        .putHeader("accept", "text/event-stream")
        .send()
        .expecting(HttpResponseExpectation.SC_OK)
        .map(
            response ->
                response
                    .handler(reader::read)
                    .exceptionHandler(failure -> fault = "a stream broke: " + failure)
                    .endHandler(end -> fault = "the server ended a stream"));
  }

  private final class Reader {
    volatile long position;
    private String unread = "";

    Reader(long position) {
      this.position = position;
    }

    void read(Buffer chunk) {
      Instant now = Instant.now();
      String text = unread + chunk.toString(StandardCharsets.ISO_8859_1);
      int start = 0;
      for (int end;
          (end = text.indexOf(END_OF_EVENT, start)) >= 0;
          start = end + END_OF_EVENT.length()) {
        String message = text.substring(start, end);
        if (message.contains(SEQUENCE)) {
          arrived(
              Long.parseLong(field(message, SEQUENCE)), Instant.parse(field(message, TIME)), now);
        }
      }
      unread = text.substring(start);
    }

    private void arrived(long sequence, Instant time, Instant now) {
      if (sequence != position + 1) {
        fault = "a stream went from event " + position + " to " + sequence;
      }
      delays.add(Duration.between(time, now).toNanos());
      position = sequence;
    }

    private static String field(String message, String opening) {
      int start = message.indexOf(opening) + opening.length();
      return message.substring(start, message.indexOf('"', start));
    }
  }
}
