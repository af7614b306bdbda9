package dev.tagyard.app.kafka;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.app.config.KafkaSettings;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.FeedEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.jspecify.annotations.Nullable;

/** Publishes events to one topic. Kafka's client blocks, so it is called on threads of its own. */
public final class KafkaSink implements EventSink, AutoCloseable {
  private static final System.Logger LOG = System.getLogger(KafkaSink.class.getName());

  /** As many as the tenants that the engine publishes at once. */
  private static final int THREADS = 32;

  /** Some errors leave a producer unusable, and a new one also reads its key stores again. */
  private static final Duration REPLACE_AFTER = Duration.ofMinutes(1);

  private static final Duration WARNING_INTERVAL = Duration.ofMinutes(1);
  private static final int WARNINGS_PER_INTERVAL = 10;

  private final KafkaSettings settings;
  private final Map<String, Object> properties;
  private final KafkaMetrics metrics;
  private final Cache<TenantId, String> warnedTenants =
      Caffeine.newBuilder().expireAfterWrite(WARNING_INTERVAL).executor(Runnable::run).build();
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          1,
          TimeUnit.MINUTES,
          new ArrayBlockingQueue<>(THREADS),
          task -> new Thread(task, "tagyard-kafka"));
  private @Nullable Producer<String, String> producer;
  private long lastWorkedNanos;

  /** Refuses wrong properties, and connects only when there is something to publish. */
  public KafkaSink(KafkaSettings settings, KafkaMetrics metrics) {
    this.settings = settings;
    this.properties = ProducerProperties.of(settings);
    this.metrics = metrics;
    threads.allowCoreThreadTimeOut(true);
  }

  @Override
  public String name() {
    return "kafka";
  }

  @Override
  public Instant since() {
    return settings.since();
  }

  @Override
  public CompletableFuture<Outcome> publish(List<FeedEvent> events) {
    var attempt = new KafkaAttempt(settings.topic(), events);
    return CompletableFuture.supplyAsync(
        () -> {
          Outcome outcome = attempt.run(this::producer);
          replaceProducerIfStuck(outcome);
          report(events.get(0).tenant(), outcome);
          return outcome;
        },
        threads);
  }

  /** Drops what is unsent: the engine has not counted it, so some node sends it again. */
  @Override
  public void close() {
    threads.shutdownNow();
    closeProducer();
  }

  /** Making one fails while no broker's name resolves, which must not stop a node from starting. */
  private synchronized Producer<String, String> producer() {
    if (threads.isShutdown()) {
      throw new IllegalStateException("the node is stopping");
    }
    if (producer == null) {
      producer = new KafkaProducer<>(properties);
      lastWorkedNanos = System.nanoTime();
    }
    return producer;
  }

  private synchronized void closeProducer() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }

  private synchronized void replaceProducerIfStuck(Outcome outcome) {
    if (outcome.published() > 0) {
      lastWorkedNanos = System.nanoTime();
    } else if (System.nanoTime() - lastWorkedNanos > REPLACE_AFTER.toNanos()) {
      closeProducer();
    }
  }

  private void report(TenantId tenant, Outcome outcome) {
    metrics.count(outcome);
    String error = outcome.error();
    if (error != null && !threads.isShutdown() && mayWarn(tenant, error)) {
      LOG.log(System.Logger.Level.WARNING, "{0}; it will be tried again", error);
    }
  }

  /** An outage fails every tenant's attempts, over and over. */
  private boolean mayWarn(TenantId tenant, String error) {
    warnedTenants.cleanUp();
    return warnedTenants.estimatedSize() < WARNINGS_PER_INTERVAL
        && warnedTenants.asMap().putIfAbsent(tenant, error) == null;
  }
}
