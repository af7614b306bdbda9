package dev.tagyard.engine.internal.support;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Does one kind of background work for a tenant whose hint has come due. */
public interface TaskRunner {
  /** How long a run may continue before it yields to other tenants. */
  Duration SLICE = Duration.ofSeconds(2);

  /**
   * Does some of the work, and returns when to run again; a past time means at the next poll.
   * Several nodes may call it at once.
   *
   * <p>A commit in flight may have marked the hint and not yet created the work. So before
   * returning a distant time, or none, a run must commit a fence, which makes such a commit
   * conflict and retry.
   */
  CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head);

  /** The phase in which a tenant can have this work. */
  default Head.Phase phase() {
    return Head.Phase.OPEN;
  }
}
