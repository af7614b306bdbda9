package dev.tagyard.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.client.TagyardClient;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.sqlite.SqliteStore;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** On Spring Boot 3.5. The examples' tests start real applications, on both versions. */
class TagyardAutoConfigurationTest {
  private static final String IN_MEMORY = "tagyard.store=sqlite::memory:";

  private final ApplicationContextRunner application =
      new ApplicationContextRunner()
          .withClassLoader(new FilteredClassLoader("org.springframework.boot.health"))
          .withConfiguration(AutoConfigurations.of(TagyardAutoConfiguration.class));

  @Test
  void aStoreUrlGivesAnEngineWithItsSettingsAndMetrics() {
    application
        .withPropertyValues(IN_MEMORY, "tagyard.index-memory=3MB", "tagyard.work-memory=64MB")
        .run(
            context -> {
              var meters = new SimpleMeterRegistry();
              context.getBean(MeterBinder.class).bindTo(meters);
              var acme = context.getBean(Tagyard.class).tenant("acme");
              acme.apply(EntityRef.of("deal", "42"), Apply.tags("won")).join();

              assertThat(meters.get("tagyard.commits").functionCounter().count()).isPositive();
              assertThat(meters.get("tagyard.index.budget.bytes").gauge().value())
                  .isEqualTo(3 << 20);
              assertThat(meters.get("tagyard.memory.budget.bytes").gauge().value())
                  .isEqualTo(64 << 20);
            });
  }

  @Test
  void theApplicationsOwnEngineIsUsedAndItsHealthReported() {
    Tagyard own = Tagyard.on(SqliteStore.inMemory()).build();
    application
        .withBean(TagyardApi.class, () -> own)
        .run(
            context -> {
              HealthIndicator indicator = context.getBean(HealthIndicator.class);
              assertThat(context).getBean(TagyardApi.class).isSameAs(own);
              assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);

              own.close();
              assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);
            });
  }

  @Test
  void aRemoteUrlGivesAClientAndNoEngine() {
    application
        .withPropertyValues("tagyard.remote.url=http://tagyard.invalid")
        .run(
            context ->
                assertThat(context).getBean(TagyardApi.class).isInstanceOf(TagyardClient.class));
  }

  @Test
  void itNeedsNeitherActuatorNorMicrometer() {
    application
        .withClassLoader(
            new FilteredClassLoader(
                "org.springframework.boot.health",
                "org.springframework.boot.actuate",
                "io.micrometer"))
        .withPropertyValues(IN_MEMORY)
        .run(
            context ->
                assertThat(context)
                    .hasSingleBean(Tagyard.class)
                    .doesNotHaveBean(HealthIndicator.class)
                    .doesNotHaveBean(MeterBinder.class));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          other=1                                                         | has no store
          tagyard.store=mysql://ann:hunter2@db.invalid                    | no known scheme
          tagyard.store=sqlite::memory: tagyard.remote.url=http://a.invalid | both set
          tagyard.remote.api-key=hunter2                                  | has no url
          tagyard.store=sqlite::memory: tagyard.retention=soon            | tagyard.retention
          """)
  void aMistakeStopsTheApplicationAndIsNamedWithoutItsSecret(String properties, String cause) {
    application
        .withPropertyValues(properties.split(" "))
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContaining(cause)
                    .hasMessageNotContaining("hunter2"));
  }
}
