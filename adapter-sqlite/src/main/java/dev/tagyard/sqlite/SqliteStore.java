package dev.tagyard.sqlite;

import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TagRepository;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A store in one SQLite file, or in memory. It needs no server, and several processes on one
 * machine may share the file.
 *
 * <p>Opening blocks, and fails with a {@link StoreException}. No call on a port blocks: the store
 * has one thread that writes and a few that read, and its futures complete on those.
 */
public final class SqliteStore implements Store {
  private static final String SCHEME = "sqlite:";
  private static final String MEMORY = ":memory:";
  private static final Pace PACE = new Pace(4_000, Duration.ofMillis(250), Duration.ofMillis(250));

  private final Database database;
  private final SqliteEvents events;
  private final SqliteRepository repository;

  SqliteStore(Database database) {
    this.database = database;
    this.events = new SqliteEvents(database);
    this.repository = new SqliteRepository(database, events::announce);
  }

  /** Opens the store in a file, and creates the file if it is not there. Its folder must be. */
  public static SqliteStore open(Path file) {
    return new SqliteStore(Database.inFile(file, Database.LOCK_PATIENCE));
  }

  /** Opens {@code sqlite:PATH} or {@code sqlite::memory:}. The path is not percent-decoded. */
  public static SqliteStore open(String url) {
    // A URL of another form may hold a password, so these messages do not repeat it.
    if (!url.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      throw invalidUrl("it does not start with " + SCHEME);
    }
    String path = url.substring(SCHEME.length());
    if (path.equals(MEMORY)) {
      return inMemory();
    }
    if (path.isBlank() || path.startsWith(":") || path.chars().anyMatch(Character::isISOControl)) {
      throw invalidUrl("it names no file");
    }
    if (path.startsWith("//") && !path.startsWith("///")) {
      throw invalidUrl("it has a host");
    }
    if (path.contains("?")) {
      throw invalidUrl("it takes no parameters");
    }
    return open(Path.of(path));
  }

  /** Opens an empty store that nothing else can reach, and that is lost when it is closed. */
  public static SqliteStore inMemory() {
    return new SqliteStore(Database.inMemory());
  }

  @Override
  public TagRepository repository() {
    return repository;
  }

  @Override
  public EventPublisher events() {
    return events;
  }

  @Override
  public Pace pace() {
    return PACE;
  }

  @Override
  public void close() {
    database.close();
  }

  private static StoreException invalidUrl(String problem) {
    return new StoreException(
        "the SQLite store URL is not valid: %s; write sqlite:tagyard.db or sqlite::memory:"
            .formatted(problem));
  }
}
