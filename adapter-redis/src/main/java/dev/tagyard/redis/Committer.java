package dev.tagyard.redis;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import java.util.concurrent.CompletableFuture;

/** Sends commits, and tells what became of each. */
final class Committer {
  private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());

  private final Client client;
  private final Keys keys;
  private final TenantList tenants;
  private volatile String lastWarning = "";

  Committer(Client client, Keys keys, TenantList tenants) {
    this.client = client;
    this.keys = keys;
    this.tenants = tenants;
  }

  CompletableFuture<CommitOutcome> commit(Commit commit) {
    var call = new CommitCall(keys, commit);
    if (!commit.base().isEmpty()) {
      return send(call);
    }
    return tenants
        .add(commit.tenant())
        .handle(
            (listed, error) ->
                error == null
                    ? sendFirst(commit.tenant(), call)
                    : CompletableFuture.completedFuture(warn(error, CommitOutcome.UNAVAILABLE)))
        .thenCompose(outcome -> outcome);
  }

  /** A purge may have struck the tenant out since it was listed. The outcome stands regardless. */
  private CompletableFuture<CommitOutcome> sendFirst(TenantId tenant, CommitCall call) {
    return send(call)
        .thenCompose(
            outcome ->
                outcome == CommitOutcome.COMMITTED
                    ? tenants.add(tenant).handle((listed, error) -> outcome)
                    : CompletableFuture.completedFuture(outcome));
  }

  private CompletableFuture<CommitOutcome> send(CommitCall call) {
    return client
        .run(Script.COMMIT, call.keys(), call.arguments())
        .handle(
            (reply, error) -> {
              if (error != null) {
                return warn(
                    error,
                    Failure.provesNotRun(error)
                        ? CommitOutcome.UNAVAILABLE
                        : CommitOutcome.UNKNOWN);
              }
              lastWarning = "";
              return reply.toInteger() == 1 ? CommitOutcome.COMMITTED : CommitOutcome.CONFLICT;
            });
  }

  /** An outcome carries no cause, so the cause is logged, once while it stays the same. */
  private CommitOutcome warn(Throwable error, CommitOutcome outcome) {
    String warning =
        "A commit ended as " + Words.of(outcome) + ": " + Client.causeOf(error).getMessage();
    if (!warning.equals(lastWarning)) {
      lastWarning = warning;
      LOG.log(System.Logger.Level.WARNING, warning);
    }
    return outcome;
  }
}
