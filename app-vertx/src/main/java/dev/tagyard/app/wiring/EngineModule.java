package dev.tagyard.app.wiring;

import dagger.Module;
import dagger.Provides;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.kafka.KafkaMetrics;
import dev.tagyard.app.kafka.KafkaSink;
import dev.tagyard.app.monitor.MeteredSender;
import dev.tagyard.app.webhook.HttpSender;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.port.Store;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.util.Optional;
import javax.inject.Provider;
import javax.inject.Singleton;

/** The engine, set up as the configuration says. */
@Module
interface EngineModule {
  @Provides
  @Singleton
  static Tagyard tagyard(
      Optional<Tagyard> running,
      Provider<Store> store,
      Configuration configuration,
      Clock clock,
      Vertx vertx,
      PrometheusMeterRegistry metrics,
      Resources resources) {
    if (running.isPresent()) {
      return running.get();
    }
    var sender = new HttpSender(vertx, configuration.webhooks().guard());
    var kafkaMetrics = new KafkaMetrics(metrics);
    Optional<KafkaSink> kafka =
        Optional.ofNullable(configuration.kafka())
            .map(settings -> resources.own(new KafkaSink(settings, kafkaMetrics)));
    Tagyard.Builder builder =
        Tagyard.on(store.get())
            .checkedClock(clock)
            .defaultPolicy(configuration.policy())
            .retention(configuration.events().retention())
            .webhookSender(new MeteredSender(sender, metrics, clock));
    Optional.ofNullable(configuration.questions().workBudget()).ifPresent(builder::workBudget);
    Optional.ofNullable(configuration.questions().indexBytes()).ifPresent(builder::indexMemory);
    Optional.ofNullable(configuration.limits().memoryBytes()).ifPresent(builder::workMemory);
    kafka.ifPresent(builder::eventSink);
    Tagyard tagyard = resources.own(builder.build());
    kafkaMetrics.watch(tagyard::sinkLag);
    for (TagEdit tag : configuration.systemTags()) {
      tagyard.system().tags().declare(tag).join();
    }
    return tagyard;
  }
}
