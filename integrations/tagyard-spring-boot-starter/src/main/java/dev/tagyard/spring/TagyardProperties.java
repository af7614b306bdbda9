package dev.tagyard.spring;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The properties under {@code tagyard}. One that is left out has the engine's or client's default.
 *
 * @param store URL of the store to embed the engine on. Without it, the DataSource is used.
 * @param retention How long events are kept, such as P30D, or forever.
 * @param indexMemory Memory for the search indexes. A quarter of the heap by default.
 * @param workMemory Memory for calls and background work. 40% of the heap by default.
 */
@ConfigurationProperties(prefix = "tagyard")
public record TagyardProperties(
    @Nullable String store,
    @DefaultValue Pool datasource,
    @Nullable String retention,
    @Nullable DataSize indexMemory,
    @Nullable DataSize workMemory,
    @Nullable Remote remote) {
  /**
   * How the application's DataSource is used.
   *
   * @param schema PostgreSQL schema for Tagyard's tables.
   * @param connections How many connections Tagyard may borrow at once.
   */
  public record Pool(@DefaultValue("tagyard") String schema, @DefaultValue("8") int connections) {}

  /**
   * A server to call instead of embedding the engine.
   *
   * @param url URL of the Tagyard server.
   * @param apiKey API key for that server.
   * @param timeout How long one attempt at a call may take.
   */
  public record Remote(@Nullable String url, @Nullable String apiKey, @Nullable Duration timeout) {
    /** Leaves out the key. */
    @Override
    public String toString() {
      return "Remote[]";
    }
  }

  /** Leaves out the store's URL, which may hold a password. */
  @Override
  public String toString() {
    return "TagyardProperties[]";
  }
}
