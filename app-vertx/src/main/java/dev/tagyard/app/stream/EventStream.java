package dev.tagyard.app.stream;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.rest.ProblemDetails;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.ProblemReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.event.Position;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * One client's stream of server-sent events. It reads the next page only after the socket has
 * accepted the last, so a slow client holds only a position and one small page. It runs on the
 * request's context.
 */
public final class EventStream implements Reply {
  private static final String MEDIA_TYPE = "text/event-stream";
  private static final String LAST_EVENT_ID = "Last-Event-ID";
  private static final int EVENTS_PER_WRITE = 32;
  private static final int WRITE_QUEUE_BYTES = 16 * 1024;

  private final Context context = Vertx.currentContext();
  private final Promise<Void> ended = Promise.promise();
  private final TenantApi tenant;
  private final EventQuery query;
  private final Duration heartbeat;

  /**
   * The last id sent to the client. It is behind {@link #lastRead} when a filter has skipped
   * events.
   */
  private @Nullable Checkpoint lastSent;

  private Checkpoint lastRead = Checkpoint.START;

  /**
   * Create it before the endpoint returns. {@code Last-Event-ID} overrides the query's position.
   */
  public EventStream(Call call, TenantApi tenant, EventQuery query, Duration heartbeat) {
    Position from =
        call.header(LAST_EVENT_ID)
            .filter(id -> !id.isEmpty())
            .map(id -> Position.parse(LAST_EVENT_ID, id))
            .orElse(query.from());
    this.tenant = tenant;
    this.query = query.at(from).limit(EVENTS_PER_WRITE);
    this.heartbeat = heartbeat;
    call.startWaiting(ended::tryComplete);
    call.onDisconnect(ended::tryComplete);
  }

  public static boolean isAskedFor(Call call) {
    return call.header("Accept").orElse("").toLowerCase(Locale.ROOT).contains(MEDIA_TYPE);
  }

  @Override
  public Future<?> send(HttpServerResponse response) {
    return Future.fromCompletionStage(tenant.follow(query), context)
        .onFailure(refused -> ended.tryComplete())
        .compose(follower -> stream(follower, response));
  }

  private Future<Void> stream(Follower follower, HttpServerResponse response) {
    lastRead = follower.position();
    // A client that started at the head or at a bare sequence cannot resume safely, so it is sent
    // an id at once.
    lastSent =
        query.from() == Position.OLDEST || query.from().equals(Position.after(lastRead))
            ? lastRead
            : null;
    if (!response.closed()) {
      response
          .setChunked(true)
          .setWriteQueueMaxSize(WRITE_QUEUE_BYTES)
          .putHeader(HttpHeaders.CONTENT_TYPE, MEDIA_TYPE)
          .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
          .putHeader("X-Accel-Buffering", "no");
      sendHeartbeat(response);
    }
    long timer = context.owner().setPeriodic(heartbeat.toMillis(), id -> sendHeartbeat(response));
    readNext(follower, response);
    return ended
        .future()
        .transform(
            outcome -> {
              context.owner().cancelTimer(timer);
              follower.close();
              return finish(response, outcome.cause());
            });
  }

  private void readNext(Follower follower, HttpServerResponse response) {
    if (ended.future().isComplete() || response.closed()) {
      ended.tryComplete();
    } else if (response.writeQueueFull()) {
      response.drainHandler(drained -> readNext(follower, response.drainHandler(null)));
    } else {
      // Yield the event loop after each page, so that a stream that is catching up does not starve
      // others.
      follower
          .next()
          .whenComplete(
              (page, failure) ->
                  context.runOnContext(
                      unused -> {
                        if (failure == null) {
                          write(page, response);
                          readNext(follower, response);
                        } else if (failure instanceof CancellationException) {
                          ended.tryComplete();
                        } else {
                          ended.tryFail(failure);
                        }
                      }));
    }
  }

  private void write(EventPage page, HttpServerResponse response) {
    if (ended.future().isComplete()) {
      return;
    }
    var text = new StringBuilder();
    for (FeedEvent event : page.items()) {
      lastSent = event.checkpoint();
      text.append("id: ").append(lastSent).append("\ndata: ").append(event.json()).append("\n\n");
    }
    lastRead = page.next();
    if (!text.isEmpty()) {
      response.write(text.toString());
    }
  }

  /**
   * Keeps proxies from closing the connection. An id with no data advances the client's position
   * past skipped events.
   */
  private void sendHeartbeat(HttpServerResponse response) {
    if (!response.writeQueueFull()) {
      response.write(lastRead.equals(lastSent) ? ": alive\n\n" : "id: " + lastRead + "\n\n");
      lastSent = lastRead;
    }
  }

  private static Future<Void> finish(HttpServerResponse response, @Nullable Throwable failure) {
    if (response.closed()) {
      return Future.succeededFuture();
    }
    if (response.writeQueueFull()) {
      // A client that does not read would hold up a graceful stop.
      return response.reset();
    }
    return failure == null
        ? response.end()
        : response.end(
            "event: problem\ndata: "
                + Json.write(out -> ProblemDetails.write(out, ProblemReply.of(failure).problem()))
                + "\n\n");
  }
}
