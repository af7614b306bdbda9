package dev.tagyard.sqlite;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.Folders;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalLong;

/** A file in a temporary folder for each sandbox. */
public final class SqliteFactory implements StoreFactory {
  private static final String SCHEME = "sqlite:";

  private final Path parent;

  public SqliteFactory() {
    this(Path.of(System.getProperty("java.io.tmpdir")));
  }

  private SqliteFactory(Path parent) {
    this.parent = parent;
  }

  /** The URL only chooses the disk: sandboxes go in its folder, and its file is never opened. */
  @Override
  public Optional<StoreFactory> at(String url) {
    if (!url.startsWith(SCHEME)) {
      return Optional.empty();
    }
    Path given = Path.of(url.substring(SCHEME.length())).toAbsolutePath();
    Path folder = Files.isDirectory(given) ? given : given.getParent();
    if (url.endsWith(":memory:") || !Files.isDirectory(folder)) {
      throw new StoreException(
          "SQLite is evaluated on a disk; write sqlite:FOLDER, for one that exists");
    }
    return Optional.of(new SqliteFactory(folder));
  }

  @Override
  public String name() {
    return "SQLite";
  }

  @Override
  public Sandbox newSandbox() {
    try {
      return new FileSandbox(
          Files.createTempDirectory(parent, "tagyard-sqlite-").resolve("tagyard.db"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record FileSandbox(Path file) implements Sandbox {
    @Override
    public Store open() {
      return SqliteStore.open(url());
    }

    @Override
    public String url() {
      return SCHEME + file;
    }

    @Override
    public void stampFormat(int format) {
      inSession(
          session -> {
            session.script("PRAGMA user_version = " + format);
            return format;
          });
    }

    @Override
    public String describe() {
      return inSession(session -> session.query("SELECT sqlite_version()", row -> row.getString(1)))
              .get(0)
          + ", in this process, journal_mode=WAL, synchronous=FULL";
    }

    @Override
    public OptionalLong storedBytes() {
      return OptionalLong.of(
          inSession(
              session ->
                  (session.number("PRAGMA page_count") - session.number("PRAGMA freelist_count"))
                      * session.number("PRAGMA page_size")));
    }

    private <T> T inSession(Work<T> work) {
      try (Session session = Session.open(file.toString(), Database.LOCK_PATIENCE)) {
        return work.run(session);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void close() {
      Folders.delete(file.getParent());
    }
  }
}
