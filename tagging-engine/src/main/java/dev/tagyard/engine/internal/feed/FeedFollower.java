package dev.tagyard.engine.internal.feed;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Follower;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.log.LogReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One reader's position in a watched log. */
final class FeedFollower implements Follower {
  private final LogWatcher watcher;
  private final EventFilter filter;
  private final int limit;
  private final BiConsumer<LogWatcher, Follower> onClose;

  // All guarded by this.
  private Checkpoint position;
  private @Nullable CompletableFuture<EventPage> asked;
  private @Nullable CompletableFuture<Void> waiting;
  private boolean closed;

  FeedFollower(
      LogWatcher watcher,
      EventFilter filter,
      Checkpoint position,
      int limit,
      BiConsumer<LogWatcher, Follower> onClose) {
    this.watcher = watcher;
    this.filter = filter;
    this.position = position;
    this.limit = limit;
    this.onClose = onClose;
  }

  LogWatcher watcher() {
    return watcher;
  }

  @Override
  public synchronized Checkpoint position() {
    return position;
  }

  @Override
  public CompletableFuture<EventPage> next() {
    var page = new CompletableFuture<EventPage>();
    synchronized (this) {
      if (asked != null) {
        throw new IllegalStateException("the page that was asked for before has not come yet");
      }
      asked = page;
    }
    readAfter(watcher::whenPast);
    return page;
  }

  @Override
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      if (waiting != null) {
        watcher.forget(waiting);
      }
    }
    onClose.accept(watcher, this);
    cancel();
  }

  private void readAfter(LongFunction<CompletableFuture<Void>> growth) {
    CompletableFuture<Void> grown;
    Checkpoint after;
    synchronized (this) {
      after = position;
      grown = closed ? null : growth.apply(after.sequence());
      waiting = grown;
    }
    if (grown == null) {
      cancel();
      return;
    }
    grown
        .thenCompose(unused -> watcher.read(after))
        .thenCompose(this::collect)
        .whenComplete(
            (page, failure) -> {
              if (failure == null) {
                deliver(page);
              } else {
                failed(Failures.translate(failure));
              }
            });
  }

  private CompletableFuture<EventPage> collect(List<FeedEvent> block) {
    List<FeedEvent> items = new ArrayList<>();
    Checkpoint next = filter.collect(LogReader.smallPartOf(block), items, limit);
    return watcher.headFrom(next).thenApply(head -> new EventPage(items, next, head, null));
  }

  private void deliver(EventPage page) {
    Optional<CompletableFuture<EventPage>> reader;
    synchronized (this) {
      reader = takeReader();
      if (reader.isPresent()) {
        position = page.next();
      }
    }
    reader.ifPresent(future -> future.complete(page));
  }

  private void failed(Throwable failure) {
    if (failure instanceof Refusal refusal && refusal.code() == Code.STORE_UNAVAILABLE) {
      readAfter(watcher::whenNextSeenPast);
    } else {
      takeReader().ifPresent(future -> future.completeExceptionally(failure));
    }
  }

  private void cancel() {
    takeReader().ifPresent(future -> future.cancel(false));
  }

  private synchronized Optional<CompletableFuture<EventPage>> takeReader() {
    Optional<CompletableFuture<EventPage>> reader = Optional.ofNullable(asked);
    asked = null;
    return reader;
  }
}
