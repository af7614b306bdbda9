package dev.tagyard.engine.internal.feed;

import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.event.Subscription;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a follower's events to one listener. It holds a thread only while the listener runs. */
final class ListenerSubscription implements Subscription {
  private static final System.Logger LOG = System.getLogger(ListenerSubscription.class.getName());

  private final Follower follower;
  private final Consumer<FeedEvent> listener;
  private final Executor threads;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final BooleanSupplier engineClosed;
  private volatile Checkpoint position;
  private volatile boolean closed;

  ListenerSubscription(
      Follower follower,
      Consumer<FeedEvent> listener,
      Executor threads,
      BooleanSupplier engineClosed) {
    this.follower = follower;
    this.listener = listener;
    this.threads = threads;
    this.engineClosed = engineClosed;
    this.position = follower.position();
  }

  Subscription start() {
    Futures.until(() -> follower.next().thenApplyAsync(this::callListener, threads))
        .whenCompleteAsync(
            (done, failure) -> end(failure == null ? null : Failures.translate(failure)), threads);
    return this;
  }

  @Override
  public Checkpoint position() {
    return position;
  }

  @Override
  public CompletableFuture<Void> ended() {
    return ended.copy();
  }

  @Override
  public void close() {
    closed = true;
    follower.close();
  }

  /** Returns whether it has been closed. */
  private boolean callListener(EventPage page) {
    for (FeedEvent event : page.items()) {
      if (closed || engineClosed.getAsBoolean()) {
        return true;
      }
      listener.accept(event);
      position = event.checkpoint();
    }
    position = page.next();
    return false;
  }

  private void end(@Nullable Throwable failure) {
    boolean askedFor = closed || engineClosed.getAsBoolean();
    follower.close();
    if (failure == null || (askedFor && failure instanceof CancellationException)) {
      ended.complete(null);
    } else {
      LOG.log(System.Logger.Level.WARNING, "a subscription has ended after " + position, failure);
      ended.completeExceptionally(failure);
    }
  }
}
