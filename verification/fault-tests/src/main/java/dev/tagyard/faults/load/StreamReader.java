package dev.tagyard.faults.load;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tagyard.faults.cluster.Waits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * Follows a tenant's live stream as a browser would: after a break, from the last id, on any node.
 */
final class StreamReader implements Runnable {
  /** It hangs up this often, so that it also resumes between faults. */
  private static final int EVENTS_PER_CONNECTION = 200;

  private static final Duration BACK_OFF = Duration.ofMillis(200);

  private final Api api;
  private final String tenant;
  private final Queue<String> eventIds = new ConcurrentLinkedQueue<>();
  private String lastId = "";
  private volatile boolean over;

  StreamReader(Api api, String tenant) {
    this.api = api;
    this.tenant = tenant;
  }

  @Override
  public void run() {
    while (!over) {
      try (Stream<String> lines = api.stream(Request.tenant(tenant) + "/events", lastId)) {
        read(lines.iterator());
      } catch (Api.PositionRefused e) {
        over = true;
      } catch (IOException | UncheckedIOException broken) {
        Waits.sleep(BACK_OFF);
      }
    }
  }

  /** Waits for this many events, unless its position is refused, and returns the ids of all. */
  List<String> finish(int events) {
    Waits.until(() -> over || eventIds.size() >= events);
    over = true;
    return List.copyOf(eventIds);
  }

  /** A message counts only once the blank line after it has come. */
  private void read(Iterator<String> lines) throws JsonProcessingException {
    String id = lastId;
    String data = "";
    int events = 0;
    while (!over && events < EVENTS_PER_CONNECTION && lines.hasNext()) {
      String line = lines.next();
      if (line.equals("event: problem")) {
        return;
      } else if (line.startsWith("id: ")) {
        id = line.substring("id: ".length());
      } else if (line.startsWith("data: ")) {
        data = line.substring("data: ".length());
      } else if (line.isEmpty()) {
        if (!data.isEmpty()) {
          eventIds.add(Api.JSON.readTree(data).path("id").asText());
          events++;
        }
        lastId = id;
        data = "";
      }
    }
  }
}
