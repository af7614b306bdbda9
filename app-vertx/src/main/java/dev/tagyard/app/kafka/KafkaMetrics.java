package dev.tagyard.app.kafka;

import dev.tagyard.engine.event.EventSink;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Supplier;

/** The metrics of publishing to Kafka. They stay at 0 on a node that does not. */
public final class KafkaMetrics {
  private final MeterRegistry registry;
  private final Counter published;
  private final Counter failures;

  public KafkaMetrics(MeterRegistry registry) {
    this.registry = registry;
    this.published =
        Counter.builder("tagyard.kafka.published")
            .description("Events that this node has published")
            .register(registry);
    this.failures =
        Counter.builder("tagyard.kafka.failures")
            .description("Attempts to publish that failed")
            .register(registry);
  }

  public void watch(Supplier<EventSink.Lag> lag) {
    Gauge.builder("tagyard.kafka.lag.events", () -> lag.get().events())
        .description("Events that wait to be published")
        .register(registry);
    Gauge.builder("tagyard.kafka.lag.seconds", () -> lag.get().age().toMillis() / 1000.0)
        .description("The age of the oldest event that waits to be published")
        .register(registry);
    // A counter's source is held weakly, so the registry stands in for it.
    FunctionCounter.builder("tagyard.kafka.gaps", registry, unused -> (double) lag.get().gaps())
        .description("Times that a tenant's log did not continue from its position")
        .register(registry);
  }

  void count(EventSink.Outcome outcome) {
    published.increment(outcome.published());
    if (outcome.error() != null) {
      failures.increment();
    }
  }
}
