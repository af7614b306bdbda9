package dev.tagyard.app.monitor;

import dev.tagyard.app.http.BodyReader;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.app.load.Admission;
import dev.tagyard.app.load.ConnectionLimiter;
import dev.tagyard.engine.NodeMetric;
import dev.tagyard.engine.Tagyard;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.inject.Inject;

/** Serves a node's metrics to Prometheus. They are read on each scrape, and name no tenant. */
public final class MetricsRoutes implements Routes {
  private static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private final Vertx vertx;
  private final PrometheusMeterRegistry registry;
  private final Tagyard tagyard;
  private volatile boolean storeUp;

  @Inject
  MetricsRoutes(
      Vertx vertx,
      PrometheusMeterRegistry registry,
      Tagyard tagyard,
      Admission admission,
      ConnectionLimiter connections,
      BodyReader bodies) {
    this.vertx = vertx;
    this.registry = registry;
    this.tagyard = tagyard;
    Stream.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new FileDescriptorMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    NodeMetric.ALL.forEach(this::watch);
    gauge("store.up", "1 if the store answers", () -> storeUp ? 1 : 0);
    gauge("calls.active", "Calls at work", admission.calls()::used);
    gauge("calls.limit", "The setting limits.calls", admission.calls()::capacity);
    gauge("streams.active", "Open streams and long polls", admission.streams()::used);
    gauge("streams.limit", "The setting limits.streams", admission.streams()::capacity);
    gauge("connections.active", "Open connections", connections::open);
    counter("connections.refused", "Connections closed for a limit", connections::refused);
    gauge("bodies.bytes", "JSON bodies being read", bodies::heldBytes);
  }

  @Override
  public List<Route> routes() {
    return List.of(Route.get("/metrics", Role.READER).to(call -> scrape()));
  }

  private void watch(NodeMetric metric) {
    if (metric.counter()) {
      FunctionCounter.builder(metric.name(), tagyard, metric::of)
          .description(metric.description())
          .register(registry);
    } else {
      Gauge.builder(metric.name(), tagyard, metric::of)
          .description(metric.description())
          .register(registry);
    }
  }

  private CompletionStage<Reply> scrape() {
    return tagyard
        .ping()
        .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .handle((answered, failure) -> failure == null)
        .thenAccept(up -> storeUp = up)
        .thenCompose(
            unused ->
                vertx
                    .executeBlocking(() -> Buffer.buffer(registry.scrape()), false)
                    .toCompletionStage())
        .thenApply(text -> Reply.of(MEDIA_TYPE, text));
  }

  private void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder("tagyard." + name, value).description(description).register(registry);
  }

  /**
   * The registry holds a counter's source object weakly, so the registry itself is passed as that
   * object.
   */
  private void counter(String name, String description, LongSupplier value) {
    FunctionCounter.builder("tagyard." + name, registry, unused -> (double) value.getAsLong())
        .description(description)
        .register(registry);
  }
}
