package dev.tagyard.postgres;

import static java.util.Objects.requireNonNull;

import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import io.vertx.sqlclient.Row;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Creates the schema, or brings it up to this release's format. It blocks. */
final class Schema {
  private static final int OLDEST_SERVER = 14;
  private static final Duration TIME_FOR_A_STEP = Duration.ofHours(6);

  private static final String INSPECT =
      """
      SELECT current_setting('server_version_num')::integer / 10000 AS release,
        current_setting('server_encoding') AS encoding,
        EXISTS (SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'store_format') AS is_made
      """;

  /** One transaction. Of the nodes that start together, the first takes the step for all. */
  private static final String STEP =
      """
      SET LOCAL lock_timeout = 0;
      SET LOCAL statement_timeout = 0;
      SET LOCAL enable_seqscan = on;
      SET LOCAL enable_sort = on;
      SELECT pg_advisory_xact_lock(hashtext('tagyard'), hashtext('%1$s'));
      DO $step$ BEGIN
        IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = '%1$s') THEN
          CREATE SCHEMA "%1$s";
        END IF;
        IF NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = '%1$s' AND tablename = 'store_format') THEN
          CREATE TABLE store_format (version integer PRIMARY KEY);
          INSERT INTO store_format VALUES (0);
        END IF;
        IF (SELECT version FROM store_format) < %2$d THEN
          %3$s
          UPDATE store_format SET version = %2$d;
        END IF;
      END $step$
      """;

  private final Address address;
  private final Lane lane;

  Schema(Address address, Lane lane) {
    this.address = address;
    this.lane = lane;
  }

  /** This release's steps. The script {@code format-N.sql} leads from format N - 1 to N. */
  static List<String> steps() {
    return IntStream.rangeClosed(1, StoreFormat.CURRENT).mapToObj(Schema::script).toList();
  }

  /** Takes the steps that are still to take, each all or none. With none, it only reads. */
  void upgrade(List<String> steps) {
    Row server = lane.await(Statement.of(INSPECT, address.schema())).iterator().next();
    requireUsable(server);
    int format = server.getBoolean("is_made") ? storedFormat() : 0;
    while (format < steps.size()) {
      String step = STEP.formatted(address.schema(), format + 1, steps.get(format));
      lane.await(Statement.of(step).allowing(TIME_FOR_A_STEP));
      format = storedFormat();
    }
    if (format > steps.size()) {
      StoreFormat.requireReadable(format, "the schema " + address.schema() + " of " + address);
    }
  }

  private int storedFormat() {
    var rows = lane.await(Statement.of("SELECT version FROM store_format"));
    if (rows.size() != 1) {
      throw unusable("its table store_format should have one row, and has " + rows.size());
    }
    return rows.iterator().next().getInteger("version");
  }

  private void requireUsable(Row server) {
    if (server.getInteger("release") < OLDEST_SERVER) {
      throw unusable("Tagyard needs PostgreSQL " + OLDEST_SERVER + " or later");
    }
    if (!server.getString("encoding").equals("UTF8")) {
      throw unusable("its encoding is " + server.getString("encoding") + "; use a UTF8 database");
    }
  }

  private StoreException unusable(String reason) {
    return new StoreException("cannot use " + address + ": " + reason);
  }

  private static String script(int format) {
    String name = "format-" + format + ".sql";
    try (InputStream script = requireNonNull(Schema.class.getResourceAsStream(name), name)) {
      return new String(script.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
