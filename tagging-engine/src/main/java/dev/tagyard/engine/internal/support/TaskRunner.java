package dev.tagyard.engine.internal.support;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Does one kind of background work for a tenant whose hint has come due. */
public interface TaskRunner {
  /** How long a run should keep going before it gives other tenants a turn. */
  Duration SLICE = Duration.ofSeconds(2);

  /**
   * Does some of the work, on any number of nodes at once, and returns when to look again: a time
   * that has come means at the next poll.
   *
   * <p>A commit may be in flight that marked the hint and has yet to make the work. So to return a
   * time far off, or none, a run must first {@linkplain CommitBuilder#force fence} such commits
   * off.
   */
  CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head);

  /** The phase in which a tenant can have this work. */
  default Head.Phase phase() {
    return Head.Phase.OPEN;
  }
}
