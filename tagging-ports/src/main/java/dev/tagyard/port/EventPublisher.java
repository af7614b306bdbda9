package dev.tagyard.port;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Publishes the outbox: the events that {@link TagRepository#commit} appended. The repository's
 * promises about threads, failures, tenants and visibility hold here too.
 */
public interface EventPublisher {
  /**
   * At most {@code limit} events with a sequence above {@code after} and above the floor, in order,
   * with no gap, equal to what was committed. It may return fewer than there are, but none only if
   * there are none. It never shows an event of a commit that can still fail.
   */
  CompletableFuture<LogPage> read(TenantId tenant, long after, int limit);

  /**
   * Raises the floor to {@code through}, which is at most the head's sequence, and drops the events
   * up to it. The floor never falls. The head stays as it is, and an unknown tenant stays unknown.
   */
  CompletableFuture<Void> trim(TenantId tenant, long through);

  /**
   * Redacts events. Each change replaces one event, atomically and for good, if that is kept and
   * equals the change's {@code before}; otherwise it does nothing. Its {@code after} has the same
   * sequence. The head stays as it is, and nobody is woken.
   */
  CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes);

  /**
   * Calls {@code listener} with a tenant whose log may have grown, through any node, until the
   * store is closed. The listener must not block. A wake-up is a hint: it may be merged, repeated
   * or lost, and a store that has no way to send one leaves it to {@link Pace#logPoll}.
   */
  void onGrowth(Consumer<TenantId> listener);
}
