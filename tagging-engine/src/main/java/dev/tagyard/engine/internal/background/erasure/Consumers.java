package dev.tagyard.engine.internal.background.erasure;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Head;
import java.util.concurrent.CompletableFuture;

/** Those that a tenant's events are delivered to, and whose positions the store keeps. */
public interface Consumers {
  /** Whether each one that is not paused has passed the event with this sequence. */
  CompletableFuture<Boolean> havePassed(TenantId tenant, Head head, long sequence);
}
