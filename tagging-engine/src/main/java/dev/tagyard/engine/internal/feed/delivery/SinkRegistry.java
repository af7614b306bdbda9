package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.catalog.Settings;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the stored sinks in step with those that nodes have. A node registers its own and renews
 * it, and drops one that no node renews, which would otherwise hold back retention for ever.
 */
public final class SinkRegistry {
  private static final Duration RENEWAL = Duration.ofHours(1);
  private static final Duration LAPSE = Duration.ofDays(1);

  /** After all nodes were down, those with the sink get this long to renew it. */
  private static final Duration GRACE = Duration.ofMinutes(10);

  private final @Nullable EventSink sink;
  private final Catalogs catalogs;
  private final Writer writer;
  private final NodeClock clock;
  private final Instant startedAt;
  private final AtomicBoolean running = new AtomicBoolean();

  /** Only a node that has just started sets the sink's start, or two could undo each other's. */
  private volatile boolean registered;

  public SinkRegistry(@Nullable EventSink sink, Catalogs catalogs, Writer writer, NodeClock clock) {
    this.sink = sink;
    this.catalogs = catalogs;
    this.writer = writer;
    this.clock = clock;
    this.startedAt = clock.now();
  }

  /** Called at each poll, so that an update that failed is tried again. */
  public void update() {
    if (running.compareAndSet(false, true)) {
      Futures.started(catalogs::systemSettings)
          .thenCompose(this::commitIfNeeded)
          .thenRun(() -> registered = true)
          .whenComplete((done, failure) -> running.set(false));
    }
  }

  private CompletableFuture<?> commitIfNeeded(Settings cached) {
    return renewal(cached).isEmpty() && lapsed(cached).isEmpty()
        ? CompletableFuture.allOf()
        : writer.submit(TenantId.SYSTEM, Command.alone(this::decide));
  }

  private CommitBuilder decide(CommitBuilder builder) {
    Settings system = builder.catalog().settings();
    lapsed(system).forEach(old -> builder.put(DocumentKind.SINK, old.id(), null));
    renewal(system)
        .ifPresent(
            next -> {
              builder.put(DocumentKind.SINK, next.id(), next.data());
              if (SinkRegistration.in(system, next.id())
                  .filter(stored -> stored.since().equals(next.since()))
                  .isEmpty()) {
                // The system's hint starts a sweep for the events that tenants already have.
                builder.markDue(BackgroundTask.DELIVERY, Instant.EPOCH);
              }
            });
    return builder;
  }

  /** What to store for this node's sink; empty if what is stored will do. */
  private Optional<SinkRegistration> renewal(Settings system) {
    if (sink == null) {
      return Optional.empty();
    }
    SinkRegistration stored = SinkRegistration.in(system, sink.name()).orElse(null);
    Instant since = stored != null && registered ? stored.since() : sink.since();
    return stored != null && stored.since().equals(since) && !passed(RENEWAL, stored.renewedAt())
        ? Optional.empty()
        : Optional.of(new SinkRegistration(sink.name(), since, clock.now()));
  }

  private List<SinkRegistration> lapsed(Settings system) {
    return SinkRegistration.allIn(system).stream()
        .filter(stored -> sink == null || !sink.name().equals(stored.id()))
        .filter(stored -> passed(LAPSE, stored.renewedAt()) && passed(GRACE, startedAt))
        .toList();
  }

  /** A time that far ahead came from a wrong clock, and counts as old. */
  private boolean passed(Duration span, Instant from) {
    return Duration.between(from, clock.now()).abs().compareTo(span) >= 0;
  }
}
