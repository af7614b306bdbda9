package dev.tagyard.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;

/** Creates this release's tables, and records their format as SQLite's {@code user_version}. */
final class Schema {
  /** "TGYD", which marks the file as Tagyard's. */
  private static final int APPLICATION_ID = 0x54475944;

  private Schema() {}

  /**
   * Creates the tables unless they are there; in a file of format 1, that begins a {@link
   * Migration}. A file that it refuses is left untouched. After a failure the caller closes the
   * session, which rolls back.
   */
  static void prepare(Session session, String store) throws SQLException {
    session.script("BEGIN");
    int format = formatOf(session, store);
    session.script("COMMIT");
    session.useWriteAheadLog();
    if (format == StoreFormat.CURRENT) {
      return;
    }
    session.script("BEGIN IMMEDIATE");
    // Another node may have done it meanwhile.
    format = formatOf(session, store);
    if (format == 1) {
      Migration.begin(session);
    }
    if (format < StoreFormat.CURRENT) {
      session.script(definition());
      session.script("PRAGMA user_version = " + StoreFormat.CURRENT);
      session.script("PRAGMA application_id = " + APPLICATION_ID);
    }
    session.script("COMMIT");
  }

  /** A blank file has format 0. */
  private static int formatOf(Session session, String store) throws SQLException {
    long application = session.number("SELECT * FROM pragma_application_id");
    int format = (int) session.number("SELECT * FROM pragma_user_version");
    boolean blank =
        application == 0
            && format == 0
            && session.number("SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank && application != APPLICATION_ID) {
      throw new StoreException(store + " belongs to another program; name a file of Tagyard's own");
    }
    StoreFormat.requireReadable(format, store);
    return format;
  }

  private static String definition() {
    try (InputStream script = Schema.class.getResourceAsStream("format-2.sql")) {
      return new String(requireNonNull(script).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
