package dev.tagyard.contract.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.FeedEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A sink that keeps what it takes, and refuses events once it holds as many as the test allows. */
public final class RecordingSink implements EventSink {
  private final Instant since;
  private final List<FeedEvent> events = new ArrayList<>();
  private int capacity = Integer.MAX_VALUE;
  private int attempts;

  public RecordingSink() {
    this(Instant.EPOCH);
  }

  public RecordingSink(Instant since) {
    this.since = since;
  }

  @Override
  public String name() {
    return "recorder";
  }

  @Override
  public Instant since() {
    return since;
  }

  @Override
  public synchronized CompletableFuture<Outcome> publish(List<FeedEvent> batch) {
    int taken = Math.min(batch.size(), capacity - events.size());
    events.addAll(batch.subList(0, taken));
    attempts++;
    return completedFuture(new Outcome(taken, taken < batch.size() ? "it is full" : null));
  }

  /** Sets how many events it takes in all. */
  public synchronized RecordingSink limitTo(int total) {
    capacity = total;
    return this;
  }

  public synchronized int attempts() {
    return attempts;
  }

  public synchronized List<FeedEvent> events() {
    return List.copyOf(events);
  }

  /** Each event as {@code tenant/sequence}. */
  public List<String> published() {
    return events().stream().map(event -> event.tenant() + "/" + event.sequence()).toList();
  }

  /** Moves the clock on until this many are published, since nodes look again only later. */
  public List<String> await(int count, TestClock clock) {
    return Outcomes.eventually(
        () -> {
          clock.advance(Duration.ofMillis(500));
          return completedFuture(published());
        },
        all -> all.size() >= count);
  }
}
