package dev.tagyard.spring;

import static java.util.Objects.requireNonNull;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.client.TagyardClient;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.port.Store;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Makes the application's {@link TagyardApi}, unless it has one, with health and metrics. */
@AutoConfiguration
@EnableConfigurationProperties(TagyardProperties.class)
@Import({HealthInBoot3.class, HealthInBoot4.class, NodeMeters.class})
public class TagyardAutoConfiguration {
  @Bean
  @ConditionalOnMissingBean(TagyardApi.class)
  @ConditionalOnProperty("tagyard.remote.url")
  TagyardClient tagyardClient(TagyardProperties properties) {
    if (properties.store() != null) {
      throw new IllegalStateException(
          "tagyard.store and tagyard.remote.url are both set; keep the first to embed Tagyard, or the second to call a server");
    }
    TagyardProperties.Remote remote = requireNonNull(properties.remote());
    TagyardClient.Builder client = TagyardClient.to(requireNonNull(remote.url()));
    if (remote.apiKey() != null) {
      client.apiKey(remote.apiKey());
    }
    if (remote.timeout() != null) {
      client.timeout(remote.timeout());
    }
    return client.build();
  }

  @Bean
  @ConditionalOnMissingBean(TagyardApi.class)
  Tagyard tagyard(TagyardProperties properties, ObjectProvider<DataSource> dataSource) {
    // Otherwise a mistyped URL would put the tags in the application's own database.
    if (properties.remote() != null) {
      throw new IllegalStateException("tagyard.remote has no url; add one, or remove the rest");
    }
    Store store = Stores.open(properties, dataSource);
    try {
      return configure(Tagyard.on(store), properties).build();
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private static Tagyard.Builder configure(Tagyard.Builder engine, TagyardProperties properties) {
    if (properties.retention() != null) {
      engine.retention(Retention.parse("tagyard.retention", properties.retention()));
    }
    if (properties.indexMemory() != null) {
      engine.indexMemory(properties.indexMemory().toBytes());
    }
    if (properties.workMemory() != null) {
      engine.workMemory(properties.workMemory().toBytes());
    }
    return engine;
  }
}
