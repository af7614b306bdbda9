package dev.tagyard.engine.internal.support;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.port.Head;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A node's clock, checked against its store's. The store is asked now and then, and its time is
 * carried forward by a monotonic ticker, so a jump of the node's clock shows at once.
 */
public final class NodeClock {
  /** The furthest that a node's clock may be from its store's. */
  private static final Duration MAX_SKEW = Duration.ofMinutes(1);

  private static final System.Logger LOG = System.getLogger(NodeClock.class.getName());
  private static final Duration REFRESH = Duration.ofSeconds(10);
  private static final Duration MAX_AGE = Duration.ofSeconds(60);

  /** While the clocks differ, either may be corrected at any moment. */
  private static final Duration MAX_AGE_WHILE_SKEWED = Duration.ofSeconds(1);

  /** The store's time, which it read between two readings of the ticker; null if it has none. */
  private record Sample(@Nullable Instant time, long askedAt, long answeredAt) {}

  private final Clock clock;
  private final Ticker ticker;
  private final Supplier<CompletableFuture<Optional<Instant>>> storeTime;
  private final SharedCalls<NodeClock, Void> samples = new SharedCalls<>(unused -> sample());
  private final AtomicBoolean refreshing = new AtomicBoolean();
  private final AtomicBoolean reported = new AtomicBoolean();
  private volatile @Nullable Sample latest;

  /**
   * Checks {@code clock} against {@code storeTime}, which is empty if there is nothing to check
   * against.
   */
  public NodeClock(
      Clock clock, Ticker ticker, Supplier<CompletableFuture<Optional<Instant>>> storeTime) {
    this.clock = clock;
    this.ticker = ticker;
    this.storeTime = storeTime;
  }

  /**
   * Whether {@code time} is further ahead of {@code now} than two healthy nodes can differ, which
   * means that it came from a clock that has since been set back.
   */
  public static boolean isFarAhead(Instant time, Instant now) {
    return time.isAfter(now.plus(MAX_SKEW).plus(MAX_SKEW));
  }

  /** The node's time, or the store's while the node's is known to be wrong. */
  public Instant now() {
    Instant own = Instant.ofEpochMilli(clock.millis());
    Duration skew = skewAt(own);
    return isTooLarge(skew) ? own.minus(skew).truncatedTo(ChronoUnit.MILLIS) : own;
  }

  /** A tenant's time. It runs backwards only when a clock that was far ahead is corrected. */
  public Instant now(Head head) {
    Instant now = now();
    return isFarAhead(head.time(), now) ? now : Times.later(now, head.time());
  }

  /** How far the node's clock is known to be ahead of the store's; negative if behind. */
  public Duration skew() {
    return skewAt(clock.instant());
  }

  /** Completes once {@link #now} is based on a recent reading of the store's clock. */
  public CompletableFuture<Void> sampled() {
    Sample sample = latest;
    if (sample == null) {
      return samples.get(this);
    }
    if (sample.time() == null) {
      return completedFuture(null);
    }
    long age = ticker.nanos() - sample.askedAt();
    if (age > (isTooLarge(skew()) ? MAX_AGE_WHILE_SKEWED : MAX_AGE).toNanos()) {
      return samples.get(this);
    }
    if (age > REFRESH.toNanos() && refreshing.compareAndSet(false, true)) {
      samples.get(this).whenComplete((done, failure) -> refreshing.set(false));
    }
    return completedFuture(null);
  }

  /** Completes if the node may write, and fails as {@code store-unavailable} if it may not. */
  public CompletableFuture<Void> requireInStep() {
    return sampled().thenRun(this::refuseIfSkewed);
  }

  private void refuseIfSkewed() {
    Duration skew = skew();
    if (!isTooLarge(skew)) {
      if (reported.get() && reported.getAndSet(false)) {
        LOG.log(System.Logger.Level.INFO, "this node's clock agrees with its store's again");
      }
      return;
    }
    String why =
        "this node's clock is %s seconds %s its store's, and it takes no writes until the two are within a minute"
            .formatted(skew.abs().toSeconds(), skew.isNegative() ? "behind" : "ahead of");
    if (!reported.getAndSet(true)) {
      LOG.log(System.Logger.Level.ERROR, why);
    }
    throw Failures.unavailable(why);
  }

  private CompletableFuture<Void> sample() {
    long askedAt = ticker.nanos();
    return storeTime
        .get()
        .thenAccept(time -> latest = new Sample(time.orElse(null), askedAt, ticker.nanos()));
  }

  /** The smallest skew that fits the sample, so that a slow reply is not mistaken for skew. */
  private Duration skewAt(Instant own) {
    Sample sample = latest;
    Instant time = sample == null ? null : sample.time();
    if (sample == null || time == null) {
      return Duration.ZERO;
    }
    long tick = ticker.nanos();
    Instant earliest = time.plusNanos(tick - sample.answeredAt());
    Instant last = time.plusNanos(tick - sample.askedAt());
    if (own.isAfter(last)) {
      return Duration.between(last, own);
    }
    return own.isBefore(earliest) ? Duration.between(earliest, own) : Duration.ZERO;
  }

  private static boolean isTooLarge(Duration skew) {
    return skew.abs().compareTo(MAX_SKEW) > 0;
  }
}
