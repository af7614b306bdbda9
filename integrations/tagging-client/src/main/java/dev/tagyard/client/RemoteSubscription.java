package dev.tagyard.client;

import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.event.Subscription;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Passes a follower's events to a listener. It reads the next page only when the listener is done
 * with the last.
 */
final class RemoteSubscription implements Subscription {
  private final Follower follower;
  private final Consumer<FeedEvent> listener;
  private final Executor threads;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private volatile Checkpoint position;

  private RemoteSubscription(Follower follower, Consumer<FeedEvent> listener, Executor threads) {
    this.follower = follower;
    this.listener = listener;
    this.threads = threads;
    this.position = follower.position();
  }

  static Subscription start(Follower follower, Consumer<FeedEvent> listener, Executor threads) {
    var subscription = new RemoteSubscription(follower, listener, threads);
    subscription.readNext();
    return subscription;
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
    ended.complete(null);
    follower.close();
  }

  private void readNext() {
    CompletableFuture<EventPage> page = follower.next();
    page.thenAcceptAsync(this::deliver, threads)
        .whenComplete(
            (unused, failure) -> {
              if (failure == null) {
                readNext();
                return;
              }
              if (!page.isCancelled()) {
                ended.completeExceptionally(Failures.unwrap(failure));
              }
              close();
            });
  }

  private void deliver(EventPage page) {
    for (FeedEvent event : page.items()) {
      if (ended.isDone()) {
        return;
      }
      listener.accept(event);
      position = event.checkpoint();
    }
    position = page.next();
  }
}
