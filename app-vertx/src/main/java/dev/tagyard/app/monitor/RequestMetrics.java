package dev.tagyard.app.monitor;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.http.RequestTrace;
import dev.tagyard.domain.Text;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import javax.inject.Inject;

/** Times each request by its route's template, and logs it if the configuration says so. */
public final class RequestMetrics implements RequestTrace.Observer {
  private static final Logger LOG = Logger.getLogger(RequestMetrics.class.getName());

  private static final Duration[] BUCKETS =
      LongStream.of(1, 5, 25, 100, 250, 1_000, 5_000, 30_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  /** Each label has a fixed set of values, so the number of series is bounded. */
  private record Series(String method, String route, int status) {}

  private final PrometheusMeterRegistry registry;
  private final boolean logged;
  private final Map<Series, Timer> timers = new ConcurrentHashMap<>();

  @Inject
  RequestMetrics(PrometheusMeterRegistry registry, Configuration configuration) {
    this.registry = registry;
    this.logged = configuration.log().requests();
  }

  @Override
  public void ended(RequestTrace trace) {
    long nanos = trace.elapsedNanos();
    timers
        .computeIfAbsent(new Series(trace.method(), trace.route(), trace.status()), this::timer)
        .record(nanos, TimeUnit.NANOSECONDS);
    if (logged || trace.status() == 500) {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("method", trace.method());
      fields.put("route", trace.route());
      fields.put("status", trace.status());
      fields.put("millis", TimeUnit.NANOSECONDS.toMillis(nanos));
      trace
          .tenant()
          .ifPresent(
              tenant -> fields.put("tenant", tenant.length() > 64 ? Text.quote(tenant) : tenant));
      trace.caller().ifPresent(caller -> fields.put("caller", caller));
      LOG.log(Level.INFO, "request", new LogFormatter.Details(fields));
    }
  }

  private Timer timer(Series series) {
    return Timer.builder("tagyard.http.requests")
        .description("Requests, from their headers to the end of the reply")
        .tags(
            "method",
            series.method(),
            "route",
            series.route(),
            "status",
            String.valueOf(series.status()))
        .serviceLevelObjectives(BUCKETS)
        .register(registry);
  }
}
