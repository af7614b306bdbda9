package dev.tagyard.redis;

import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings stored data up to this release's {@link StoreFormat}.
 *
 * @param steps the first makes format 1 out of nothing, the second format 2 out of 1, and so on
 */
record Migrations(List<Step> steps) {
  /** Keys appear as they are written, so neither format needs preparing. */
  static final Migrations RELEASED =
      new Migrations(List.of((client, keys) -> {}, (client, keys) -> {}));

  /**
   * One change of layout. It may block. Its format is recorded only once it returns, so it must be
   * safe to run again after a crash, and on two nodes at once.
   */
  @FunctionalInterface
  interface Step {
    void run(Client client, Keys keys);
  }

  /** Runs the steps that the data has not had, and refuses data that is newer than the last. */
  void run(Client client, Keys keys) {
    int format = formatOf(Client.await(client.send(Command.GET, keys.format(), List.of())), keys);
    while (format < steps.size()) {
      steps.get(format).run(client, keys);
      format =
          formatOf(
              Client.await(
                  client.run(
                      Script.RAISE_FORMAT,
                      List.of(keys.format()),
                      List.of(Integer.toString(format + 1)))),
              keys);
    }
    if (format > steps.size()) {
      StoreFormat.requireReadable(
          format, "Redis at " + client + " under the prefix " + keys.prefix());
    }
  }

  private static int formatOf(@Nullable Response recorded, Keys keys) {
    String text = Objects.toString(recorded, "0");
    if (!text.matches("\\d{1,9}")) {
      throw new StoreException(
          "the Redis key " + keys.format() + " holds no format number; choose another prefix");
    }
    return Integer.parseInt(text);
  }
}
