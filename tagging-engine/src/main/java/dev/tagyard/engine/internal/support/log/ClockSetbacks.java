package dev.tagyard.engine.internal.support.log;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The times when a tenant's clock, having run far ahead, was set back. Its log stays in order of
 * recording, so {@code recordedAt} stands still until the clock has caught up. This gives the real
 * times, which are in order too.
 */
public record ClockSetbacks(List<Setback> setbacks) {
  public static final String ID = "clock";
  public static final ClockSetbacks NONE = new ClockSetbacks(List.of());
  private static final int KEPT = 100;

  /** After the event {@code sequence}, time went back to {@code to}, from at most {@code from}. */
  public record Setback(long sequence, Instant from, Instant to) {}

  public static ClockSetbacks of(Optional<Document> stored) {
    return new ClockSetbacks(
        stored.stream()
            .flatMap(clock -> Json.stored("clock", clock.data()).path("setbacks").valueStream())
            .map(
                each ->
                    new Setback(
                        each.path("sequence").asLong(),
                        Times.parse("from", each.path("from").asText()),
                        Times.parse("to", each.path("to").asText())))
            .toList());
  }

  /** With one more, from this head's time. */
  public ClockSetbacks with(Head head, Instant now) {
    var latest = new Setback(head.sequence(), Times.later(reached(), head.time()), now);
    return new ClockSetbacks(
        Stream.concat(setbacks.stream(), Stream.of(latest))
            .skip(Math.max(0, setbacks.size() + 1 - KEPT))
            .toList());
  }

  /** The latest time that the tenant had before a setback; the epoch if there was none. */
  public Instant reached() {
    return setbacks.isEmpty() ? Instant.EPOCH : setbacks.get(setbacks.size() - 1).from();
  }

  /** When an event was really recorded; for one of the wrong clock's, when that was set back. */
  public Instant timeOf(long sequence, String eventId, Instant recordedAt) {
    Instant time = recordedAt;
    for (Setback setback : setbacks) {
      if (sequence <= setback.sequence()) {
        time = time.isAfter(setback.to()) ? setback.to() : time;
      } else if (recordedAt.equals(setback.from())) {
        time = Ids.timeOf(eventId.substring(Event.ID_PREFIX.length()));
      }
    }
    return time;
  }

  public Instant timeOf(Envelope event) {
    return timeOf(event.sequence(), event.id(), event.recordedAt());
  }

  public String data() {
    ObjectNode data = Json.newObject();
    ArrayNode all = data.putArray("setbacks");
    for (Setback setback : setbacks) {
      all.addObject()
          .put("sequence", setback.sequence())
          .put("from", setback.from().toString())
          .put("to", setback.to().toString());
    }
    return data.toString();
  }
}
