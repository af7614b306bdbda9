package dev.tagyard.app.config;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.engine.event.Retention;
import java.time.Duration;

/**
 * The section {@code events}.
 *
 * @param heartbeat how often a stream shows that it is alive
 */
public record EventSettings(Retention retention, Duration heartbeat) {
  /** The server closes a connection that is silent for much longer. */
  private static final Duration SLOWEST_HEARTBEAT = Duration.ofMinutes(1);

  static EventSettings read(Fields keys) {
    keys.only("retention", "heartbeat");
    Duration heartbeat =
        keys.optional("heartbeat", HttpSettings.DURATION).orElse(Duration.ofSeconds(15));
    if (heartbeat.compareTo(SLOWEST_HEARTBEAT) > 0) {
      throw Code.INVALID_REQUEST.refusal(
          "events.heartbeat cannot be %s; use at most PT1M", heartbeat);
    }
    Shape<Retention> retention =
        (path, value) -> Retention.parse(path, Shape.TEXT.read(path, value));
    return new EventSettings(
        keys.optional("retention", retention).orElse(Retention.DEFAULT), heartbeat);
  }
}
