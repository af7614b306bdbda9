package dev.tagyard.postgres;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens one session to the primary, trying each host in turn. Used only on the driver's thread.
 *
 * <p>A pooler makes up the process id that it announces, which gives it away. A session that was
 * opened for a direct connection is then opened again, without prepared statements.
 */
final class Opening {
  private final Connector connector;
  private final Function<Session, CompletableFuture<?>> initializer;
  private final CompletableFuture<Session> result = new CompletableFuture<>();
  private final List<String> reasons = new ArrayList<>();
  private @Nullable Session session;
  private int host;
  private long startedAt;

  Opening(Connector connector, Function<Session, CompletableFuture<?>> initializer) {
    this.connector = connector;
    this.initializer = initializer;
    host = connector.host();
  }

  CompletableFuture<Session> start() {
    attempt();
    return result;
  }

  /** Gives up on a host that has had its time. */
  void checkTime() {
    Session slow = session;
    if (slow != null && System.nanoTime() - startedAt > connector.connectTimeout().toNanos()) {
      // The session may know better what it was waiting for, and fail with that.
      slow.abort();
      failed(slow, Call.noAnswer());
    }
  }

  CompletableFuture<?> abort() {
    Session unfinished = session;
    session = null;
    return unfinished == null ? CompletableFuture.allOf() : unfinished.abort();
  }

  private void attempt() {
    boolean throughPooler = connector.isThroughPooler();
    Session next = connector.driver().connect(host, throughPooler);
    session = next;
    startedAt = System.nanoTime();
    next.opened()
        .thenCompose(opened -> next.execute(PrimaryCheck.ROLE))
        .thenAccept(role -> check(next, role.get(0), throughPooler))
        .whenComplete((checked, failure) -> failed(next, failure));
  }

  private void check(Session opened, Row role, boolean throughPooler) {
    if (opened != session) {
      return;
    }
    String refusal = connector.primary().refusalOf(role);
    if (refusal != null) {
      failed(opened, new IOException(refusal));
    } else if (!throughPooler
        && !opened.isServedBy(role.get("process_id", Integer.class))
        && connector.reportPooler()) {
      opened.abort();
      attempt();
    } else {
      initializer
          .apply(opened)
          .thenRun(() -> succeeded(opened))
          .whenComplete((done, failure) -> failed(opened, failure));
    }
  }

  private void succeeded(Session opened) {
    if (opened == session) {
      session = null;
      connector.prefer(host);
      result.complete(opened);
    }
  }

  private void failed(Session attempted, @Nullable Throwable failure) {
    if (failure == null || attempted != session) {
      return;
    }
    session = null;
    attempted.abort();
    Throwable cause = Call.withoutNeverSent(Call.unwrap(failure));
    List<String> hosts = connector.hosts();
    reasons.add(hosts.get(host) + ": " + Call.reason(cause));
    host = (host + 1) % hosts.size();
    if (reasons.size() < hosts.size()) {
      attempt();
    } else if (hosts.size() == 1) {
      result.completeExceptionally(cause);
    } else {
      String all = String.join("; ", reasons);
      result.completeExceptionally(
          cause instanceof TimeoutException
              ? new TimeoutException(all)
              : new IOException(all, cause));
    }
  }
}
