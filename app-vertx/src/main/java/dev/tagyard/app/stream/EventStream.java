package dev.tagyard.app.stream;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.rest.Problem;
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
 * One client's live stream. It asks for the next events only once the socket has taken the last, so
 * a slow client holds a position and one small page. All of it runs on the request's context.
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
   * Where the client would resume, and where it could. They differ once a filter has passed over
   * events.
   */
  private @Nullable Checkpoint told;

  private Checkpoint reached = Checkpoint.START;

  /** Make it before the endpoint returns. {@code Last-Event-ID} beats the query's own position. */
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
    call.onHangUp(ended::tryComplete);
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
    reached = follower.position();
    // The head moves on and a bare sequence has no mark, so their clients need an id at once.
    told =
        query.from() == Position.OLDEST || query.from().equals(Position.after(reached))
            ? reached
            : null;
    if (!response.closed()) {
      response
          .setChunked(true)
          .setWriteQueueMaxSize(WRITE_QUEUE_BYTES)
          .putHeader(HttpHeaders.CONTENT_TYPE, MEDIA_TYPE)
          .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
          .putHeader("X-Accel-Buffering", "no");
      beat(response);
    }
    long timer = context.owner().setPeriodic(heartbeat.toMillis(), id -> beat(response));
    pull(follower, response);
    return ended
        .future()
        .transform(
            outcome -> {
              context.owner().cancelTimer(timer);
              follower.close();
              return finish(response, outcome.cause());
            });
  }

  private void pull(Follower follower, HttpServerResponse response) {
    if (ended.future().isComplete() || response.closed()) {
      ended.tryComplete();
    } else if (response.writeQueueFull()) {
      response.drainHandler(drained -> pull(follower, response.drainHandler(null)));
    } else {
      // A turn of the loop for each page, so that a stream that is catching up starves no other.
      follower
          .next()
          .whenComplete(
              (page, failure) ->
                  context.runOnContext(
                      turn -> {
                        if (failure == null) {
                          write(page, response);
                          pull(follower, response);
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
      told = event.checkpoint();
      text.append("id: ").append(told).append("\ndata: ").append(event.json()).append("\n\n");
    }
    reached = page.next();
    if (!text.isEmpty()) {
      response.write(text.toString());
    }
  }

  /**
   * Keeps proxies from closing the connection. An id with no data moves the client on without an
   * event.
   */
  private void beat(HttpServerResponse response) {
    if (!response.writeQueueFull()) {
      response.write(reached.equals(told) ? ": alive\n\n" : "id: " + reached + "\n\n");
      told = reached;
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
                + Json.write(out -> Problem.write(out, ProblemReply.of(failure).problem()))
                + "\n\n");
  }
}
