package dev.tagyard.app.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The section {@code kafka}.
 *
 * @param since publishing starts at the first event recorded at or after this time
 * @param properties for Kafka's producer, which may hold passwords
 */
public record KafkaSettings(
    List<String> servers, String topic, Instant since, Map<String, String> properties) {
  private static final Pattern SERVER = Pattern.compile("([\\w.-]+|\\[[\\w:.%]+]):\\d{1,5}");
  private static final Pattern TOPIC = Pattern.compile("(?!\\.{1,2}$)[\\w.-]{1,249}");

  public KafkaSettings {
    if (servers.isEmpty() || !servers.stream().allMatch(SERVER.asMatchPredicate())) {
      throw Code.INVALID_REQUEST.refusal(
          "kafka.servers must list brokers, each as host:port with no scheme or password");
    }
    if (!TOPIC.matcher(topic).matches()) {
      throw Code.INVALID_REQUEST.refusal(
          "kafka.topic cannot be %s; use up to 249 letters, digits, '.', '_' and '-'",
          Text.quote(topic));
    }
  }

  static KafkaSettings read(Fields keys) {
    keys.only("servers", "topic", "since", "properties");
    return new KafkaSettings(
        keys.required("servers", Shape.TEXTS),
        keys.optional("topic", Shape.TEXT).orElse("tagyard.events"),
        keys.optional("since", Shape.TIME).orElse(Instant.EPOCH),
        keys.optional("properties", KafkaSettings::properties).orElse(Map.of()));
  }

  private static Map<String, String> properties(String path, JsonNode given) {
    if (!given.isObject() || !given.valueStream().allMatch(v -> v.isValueNode() && !v.isNull())) {
      throw Code.INVALID_REQUEST.refusal(
          "%s must give one value for each name, as in 'security.protocol: SSL'", path);
    }
    Map<String, String> properties = new HashMap<>();
    given.forEachEntry((name, value) -> properties.put(name, value.asText()));
    return Map.copyOf(properties);
  }

  /** Leaves out the properties. */
  @Override
  public String toString() {
    return "KafkaSettings[" + topic + " at " + servers + "]";
  }
}
