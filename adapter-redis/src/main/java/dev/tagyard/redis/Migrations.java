package dev.tagyard.redis;

import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.List;

/**
 * Brings stored data up to this release's {@link StoreFormat}.
 *
 * @param steps the first makes format 2 out of format 1, the second 3 out of 2, and so on
 */
record Migrations(List<Step> steps) {
  static final Migrations RELEASED =
      new Migrations(List.of((client, keys) -> new Format1Migration(client, keys).run()));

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
    int latest = steps.size() + 1;
    int format = recordedFormat(client, keys, latest);
    while (format < latest) {
      steps.get(format - 1).run(client, keys);
      format =
          formatOf(
              Client.await(
                  client.run(Script.RAISE_FORMAT, List.of(keys.format()), List.of(format + 1))),
              keys);
    }
    if (format > latest) {
      StoreFormat.requireReadable(
          format, "Redis at " + client + " under the prefix " + keys.prefix());
    }
  }

  /** A new store gets the latest format. It reads first, since a full server refuses any SET. */
  private static int recordedFormat(Client client, Keys keys, int latest) {
    Response recorded = Client.await(client.send(Command.GET, keys.format(), List.of()));
    if (recorded == null) {
      recorded =
          Client.await(client.send(Command.SET, keys.format(), List.of(latest, "NX", "GET")));
    }
    return recorded == null ? latest : formatOf(recorded, keys);
  }

  private static int formatOf(Response recorded, Keys keys) {
    String text = recorded.toString();
    if (!text.matches("[1-9]\\d{0,8}")) {
      throw new StoreException(
          "the Redis key " + keys.format() + " holds no format number; choose another prefix");
    }
    return Integer.parseInt(text);
  }
}
