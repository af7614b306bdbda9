package dev.tagyard.sqlite;

import static java.util.Objects.requireNonNull;

import dev.tagyard.port.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The threads and connections of one open database. */
final class Database implements AutoCloseable {
  /** How long a write waits for another process's. */
  static final Duration LOCK_PATIENCE = Duration.ofSeconds(10);

  private static final int READERS = 4;

  private final Workers writer;
  private final Workers readers;

  private Database(Workers writer, Workers readers) {
    this.writer = writer;
    this.readers = readers;
  }

  static Database inFile(Path file, Duration lockPatience) {
    Path absolute = file.toAbsolutePath();
    String name = "the SQLite file " + absolute;
    if (Files.isDirectory(absolute)) {
      throw new StoreException("cannot open " + name + ": it is a folder; name a file");
    }
    if (!Files.isDirectory(requireNonNull(absolute.getParent()))) {
      throw new StoreException("cannot open " + name + ": its folder does not exist; create it");
    }
    try {
      FileAccess.createIfMissing(absolute);
    } catch (IOException e) {
      throw Failures.of("cannot open " + name, e);
    }
    List<Session> sessions = connect(name, absolute.toUri().toString(), 1 + READERS, lockPatience);
    // Only now is the file known to be Tagyard's.
    FileAccess.restrict(absolute);
    return new Database(
        Workers.writing(name, sessions.get(0)),
        Workers.reading(name, sessions.subList(1, sessions.size())));
  }

  /** A database in memory belongs to one connection, so its writer also reads. */
  static Database inMemory() {
    String name = "the SQLite store in memory";
    var only = Workers.writing(name, connect(name, ":memory:", 1, Duration.ZERO).get(0));
    return new Database(only, only);
  }

  /** Runs {@code work} on one snapshot, which is taken after this call. */
  <T> CompletableFuture<T> read(Work<T> work) {
    return readers.submit(work);
  }

  /** Runs {@code work} alone, all or none, and completes once it is durable. */
  <T> CompletableFuture<T> write(Work<T> work) {
    return writer.submit(work);
  }

  /** The writer goes last, since the last connection folds the WAL into the file. */
  @Override
  public void close() {
    readers.close();
    writer.close();
  }

  /** The first session is the writer's. */
  private static List<Session> connect(
      String name, String location, int count, Duration lockPatience) {
    List<Session> sessions = new ArrayList<>();
    try {
      sessions.add(Session.open(location, lockPatience));
      Schema.prepare(sessions.get(0), name);
      sessions.get(0).becomeWriter();
      Migration.finish(sessions.get(0));
      Compaction.runIfDue(sessions.get(0));
      while (sessions.size() < count) {
        sessions.add(Session.open(location, lockPatience));
      }
      return sessions;
    } catch (SQLException e) {
      sessions.forEach(Session::close);
      throw Failures.of("cannot open " + name, e);
    } catch (RuntimeException e) {
      sessions.forEach(Session::close);
      throw e;
    }
  }
}
