package dev.tagyard.client;

import dev.tagyard.api.TenantApi;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.event.Position;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Follows the feed by long polls, each from the last checkpoint. While the server is unavailable,
 * it keeps trying.
 */
final class RemoteFollower implements Follower {
  /** Shorter than the minute after which load balancers close an idle connection. */
  private static final Duration POLL_WAIT = Duration.ofSeconds(25);

  private final TenantApi tenant;
  private final EventQuery query;
  private final Transport transport;
  private volatile Checkpoint position;
  private volatile boolean closed;
  private volatile CompletableFuture<EventPage> pending = new CompletableFuture<>();
  private volatile CompletableFuture<EventPage> request = new CompletableFuture<>();

  private RemoteFollower(
      TenantApi tenant, EventQuery query, Transport transport, Checkpoint position) {
    this.tenant = tenant;
    this.query = query.waitUpTo(POLL_WAIT);
    this.transport = transport;
    this.position = position;
  }

  /** A first read checks the position, and turns the head or the oldest event into a checkpoint. */
  static CompletableFuture<Follower> start(
      TenantApi tenant, EventQuery query, Transport transport) {
    return tenant
        .events(query.limit(1).waitUpTo(Duration.ZERO))
        .thenApply(
            first -> {
              var follower =
                  new RemoteFollower(tenant, query, transport, startOf(query.from(), first));
              transport.register(follower);
              return follower;
            });
  }

  private static Checkpoint startOf(Position from, EventPage first) {
    if (first.items().isEmpty()) {
      return first.next();
    }
    long before = first.items().get(0).sequence() - 1;
    return from instanceof Position.After after ? after.checkpoint() : new Checkpoint(before, null);
  }

  @Override
  public Checkpoint position() {
    return position;
  }

  @Override
  public CompletableFuture<EventPage> next() {
    var page = new CompletableFuture<EventPage>();
    pending = page;
    page.whenComplete(
        (events, failure) -> {
          if (page.isCancelled()) {
            request.cancel(true);
          }
        });
    poll(page, 0);
    return page;
  }

  @Override
  public void close() {
    closed = true;
    transport.unregister(this);
    pending.cancel(false);
  }

  private void poll(CompletableFuture<EventPage> page, int failures) {
    if (closed) {
      page.cancel(false);
    }
    if (page.isDone()) {
      return;
    }
    CompletableFuture<EventPage> read = tenant.events(query.at(Position.after(position)));
    request = read;
    if (page.isDone()) {
      read.cancel(true);
    }
    read.whenComplete(
        (events, failure) -> {
          if (page.isDone()) {
            return;
          }
          if (failure == null && events.next().sequence() > position.sequence()) {
            position = events.next();
            page.complete(events);
          } else if (failure == null) {
            transport.afterBackoff(1, 0, () -> poll(page, 0));
          } else if (Failures.isRetryable(failure)) {
            transport.afterBackoff(failures + 1, 0, () -> poll(page, failures + 1));
          } else {
            page.completeExceptionally(Failures.unwrap(failure));
          }
        });
  }
}
