package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DueHints;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The few operations of a store that committing needs. */
public interface CommitStore {
  CompletableFuture<Head> head(TenantId tenant);

  /** As {@link TagRepository#swapClaim}. */
  CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next);

  CompletableFuture<Void> markDue(BackgroundTask task, TenantId tenant, Instant at);

  CompletableFuture<CommitOutcome> commit(Commit commit);

  /** As {@link LogReader#peek}. */
  CompletableFuture<LogPage> peekLog(TenantId tenant, long after);

  /** The implementation on the ports. */
  record OnPorts(TagRepository repository, DueHints hints, LogReader log) implements CommitStore {
    @Override
    public CompletableFuture<Head> head(TenantId tenant) {
      return repository.head(tenant);
    }

    @Override
    public CompletableFuture<Head> swapClaim(
        TenantId tenant, @Nullable String expected, @Nullable String next) {
      return repository.swapClaim(tenant, expected, next);
    }

    @Override
    public CompletableFuture<Void> markDue(BackgroundTask task, TenantId tenant, Instant at) {
      return hints.mark(task, tenant, at);
    }

    @Override
    public CompletableFuture<CommitOutcome> commit(Commit commit) {
      return repository.commit(commit);
    }

    @Override
    public CompletableFuture<LogPage> peekLog(TenantId tenant, long after) {
      return log.peek(tenant, after);
    }
  }
}
