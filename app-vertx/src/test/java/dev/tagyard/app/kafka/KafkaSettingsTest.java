package dev.tagyard.app.kafka;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.config.KafkaSettings;
import dev.tagyard.domain.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaSettingsTest {
  @Test
  void propertiesOverrideTheDefaultsAndTakeVariables() {
    KafkaSettings settings =
        settings(
            "servers: ['127.0.0.1:1', '[::1]:2'], properties: {linger.ms: 7, ssl.key.password: 'x${env:PATH}'}");

    assertThat(ProducerProperties.of(settings))
        .containsEntry("bootstrap.servers", "127.0.0.1:1,[::1]:2")
        .containsEntry("linger.ms", "7")
        .containsEntry("acks", "all")
        .containsEntry("ssl.key.password", "x" + System.getenv("PATH"));
    assertThat(settings.toString()).contains("tagyard.events").doesNotContain("ssl.key");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          topic: t | kafka.servers
          servers: [] | kafka.servers must list
          servers: ['ann:hunter2@127.0.0.1:1'] | kafka.servers must list
          servers: ['127.0.0.1:1'], topic: 'a b' | kafka.topic cannot be
          servers: ['127.0.0.1:1'], since: yesterday | kafka.since
          """)
  void aWrongKeyIsRefusedByName(String keys, String message) {
    assertRefused(keys, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          security.protcol: SSL | 'security.protcol' is not a property
          acks: 0 | 'acks' is set by Tagyard
          partitioner.ignore.keys: true | is set by Tagyard
          ssl: {key: hunter2} | one value for each name
          compression.type: zip | compression.type
          request.timeout.ms: 30000 | add up to over 6000
          ssl.key.password: 'hunter2${env:TAGYARD_UNSET}' | ${env:TAGYARD_UNSET} names a variable
          security.protocol: SASL_SSL | sasl.jaas.config is missing
          security.protocol: SASL_SSL, sasl.jaas.config: 'M required password=a hunter2;' | cannot be read
          """)
  void aWrongPropertyIsRefusedWithoutItsSecret(String properties, String message) {
    assertRefused("servers: ['127.0.0.1:1'], properties: {" + properties + "}", message);
  }

  private static void assertRefused(String keys, String message) {
    assertThatThrownBy(() -> ProducerProperties.of(settings(keys)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message)
        .satisfies(
            failure -> assertThat(failure + " " + failure.getCause()).doesNotContain("hunter2"));
  }

  private static KafkaSettings settings(String keys) {
    return requireNonNull(Configuration.parse("kafka: {" + keys + "}").kafka());
  }
}
