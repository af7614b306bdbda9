package dev.tagyard.port;

import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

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
   * Reads the store's own clock, to the second or better, so that a node can check its clock
   * against it. It is empty if the store has none, as one in the node's process does not. It fails
   * with {@link StoreException} if the store cannot be reached.
   */
  default CompletableFuture<Optional<Instant>> time() {
    return CompletableFuture.completedFuture(Optional.empty());
  }

  /**
   * Releases what opening acquired, and may block. Later calls on either port fail with {@link
   * StoreException}, and a commit is {@link CommitOutcome#UNAVAILABLE}. Closing twice is harmless.
   */
  @Override
  void close();
}
