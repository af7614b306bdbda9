package dev.tagyard.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;

/**
 * Brings a database to this release's format, which it records as SQLite's {@code user_version}.
 *
 * @param steps in order of format, from 1
 */
record Schema(List<Step> steps) {
  static final Schema CURRENT = new Schema(List.of(Step.fromResource(1), Step.fromResource(2)));

  /** "TGYD", which marks the file as Tagyard's. */
  private static final int APPLICATION_ID = 0x54475944;

  /** The statements that make {@code format} from the one before it. */
  record Step(int format, String script) {
    static Step fromResource(int format) {
      try (InputStream script = Schema.class.getResourceAsStream("format-" + format + ".sql")) {
        return new Step(format, new String(requireNonNull(script).readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /**
   * Runs the steps that the database lacks, all or none. One that it refuses is left untouched.
   * After a failure the caller closes the session, which rolls back.
   */
  void prepare(Session session, String store) throws SQLException {
    session.script("BEGIN");
    List<Step> missing = missingSteps(session, store);
    session.script("COMMIT");
    session.useWriteAheadLog();
    if (missing.isEmpty()) {
      return;
    }
    session.script("BEGIN IMMEDIATE");
    // Another node may have run them meanwhile.
    for (Step step : missingSteps(session, store)) {
      session.script(step.script());
      session.script("PRAGMA user_version = " + step.format());
    }
    session.script("PRAGMA application_id = " + APPLICATION_ID);
    session.script("COMMIT");
  }

  private List<Step> missingSteps(Session session, String store) throws SQLException {
    long application = session.number("SELECT * FROM pragma_application_id");
    int format = (int) session.number("SELECT * FROM pragma_user_version");
    boolean blank =
        application == 0
            && format == 0
            && session.number("SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank && application != APPLICATION_ID) {
      throw new StoreException(store + " belongs to another program; name a file of Tagyard's own");
    }
    if (format > steps.get(steps.size() - 1).format()) {
      StoreFormat.requireReadable(format, store);
    }
    return steps.stream().filter(step -> step.format() > format).toList();
  }
}
