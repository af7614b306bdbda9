package dev.tagyard.app.kafka;

import dev.tagyard.app.config.KafkaSettings;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigTransformer;
import org.apache.kafka.common.config.provider.EnvVarConfigProvider;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.StringSerializer;

/** Makes and checks the properties of Kafka's producer. No error repeats a secret. */
final class ProducerProperties {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "client.id", "tagyard",
          "batch.size", "65536",
          "linger.ms", "2",
          "request.timeout.ms", "4000",
          "enable.metrics.push", "false");

  /** The guarantees rest on these. The two time-outs end an attempt before the engine's does. */
  private static final Map<String, String> FIXED =
      Map.of(
          "acks", "all",
          "max.block.ms", "3000",
          "delivery.timeout.ms", "6000",
          "key.serializer", StringSerializer.class.getName(),
          "value.serializer", StringSerializer.class.getName());

  /** Brokers have their own key, and the others would scatter an entity's events or hide them. */
  private static final Pattern RESERVED =
      Pattern.compile("bootstrap\\.servers|partitioner\\..*|transaction.*");

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:\\w+}");

  /** Below errors, the client logs its whole configuration and each failed connection. */
  private static final Logger CLIENT_LOG = Logger.getLogger("org.apache.kafka");

  static {
    CLIENT_LOG.setLevel(Level.SEVERE);
  }

  private ProducerProperties() {}

  static Map<String, Object> of(KafkaSettings settings) {
    settings.properties().keySet().forEach(ProducerProperties::requireSettable);
    Map<String, Object> all = new HashMap<>(DEFAULTS);
    all.putAll(withVariables(settings.properties()));
    all.putAll(FIXED);
    all.put("bootstrap.servers", String.join(",", settings.servers()));
    ProducerConfig config = checked(all);
    if (config.getInt("request.timeout.ms") + config.getLong("linger.ms")
        > config.getInt("delivery.timeout.ms")) {
      throw Code.INVALID_REQUEST.refusal(
          "kafka.properties: request.timeout.ms and linger.ms add up to over %s; lower them",
          config.getInt("delivery.timeout.ms"));
    }
    if (config.getString("security.protocol").regionMatches(true, 0, "SASL", 0, 4)) {
      requireReadableLogin(config);
    }
    return all;
  }

  /** Kafka ignores a name that it does not know, so a slip could turn encryption off. */
  private static void requireSettable(String name) {
    if (FIXED.containsKey(name) || RESERVED.matcher(name).matches()) {
      throw Code.INVALID_REQUEST.refusal(
          "kafka.properties: %s is set by Tagyard; remove it", Text.quote(name));
    }
    if (!ProducerConfig.configNames().contains(name)) {
      throw Code.INVALID_REQUEST.refusal(
          "kafka.properties: %s is not a property of Kafka's producer", Text.quote(name));
    }
  }

  private static Map<String, String> withVariables(Map<String, String> properties) {
    var environment = new EnvVarConfigProvider();
    environment.configure(Map.of());
    Map<String, String> resolved =
        new ConfigTransformer(Map.of("env", environment)).transform(properties).data();
    for (String value : resolved.values()) {
      var unset = VARIABLE.matcher(value);
      if (unset.find()) {
        throw Code.INVALID_REQUEST.refusal(
            "kafka.properties: %s names a variable that is not set", unset.group());
      }
    }
    return resolved;
  }

  private static ProducerConfig checked(Map<String, Object> properties) {
    try {
      return new ProducerConfig(properties);
    } catch (KafkaException e) {
      throw Code.INVALID_REQUEST
          .refusal("kafka.properties: %s", String.valueOf(e.getMessage()))
          .causedBy(e);
    }
  }

  /** Drops Kafka's exception, whose message quotes words of the login and so of its password. */
  private static void requireReadableLogin(ProducerConfig config) {
    try {
      JaasContext.loadClientContext(config.values());
    } catch (IllegalArgumentException | KafkaException e) {
      throw Code.INVALID_REQUEST.refusal(
          "kafka.properties: sasl.jaas.config is missing or cannot be read; write it as"
              + " 'MODULE required username=\"...\" password=\"...\";'");
    }
  }
}
