package dev.tagyard.port;

/**
 * An open store: both ports over one set of connections.
 *
 * <p>Opening a store creates its schema if there is none, safely when several nodes do so at once.
 * It records the {@link StoreFormat}, and refuses a newer one.
 */
public interface Store extends AutoCloseable {
  TagRepository repository();

  EventPublisher events();

  Pace pace();

  /**
   * Releases what opening acquired, and may block. Later calls on either port fail with {@link
   * StoreException}, and a commit is {@link CommitOutcome#UNAVAILABLE}. Closing twice is harmless.
   */
  @Override
  void close();
}
