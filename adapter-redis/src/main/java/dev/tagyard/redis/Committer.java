package dev.tagyard.redis;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Words;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Sends commits, and maps each reply or error to an outcome. */
final class Committer {
  private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());
  private static final int MAX_LISTINGS = 8;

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
    return commit.base().isEmpty()
        ? commitFirst(commit, MAX_LISTINGS)
        : send(commit, "").thenApply(Optional::orElseThrow);
  }

  /** Lists the tenant first, and again if a purge revokes the permit meanwhile. */
  private CompletableFuture<CommitOutcome> commitFirst(Commit commit, int listingsLeft) {
    if (listingsLeft == 0) {
      return completedFuture(CommitOutcome.UNAVAILABLE);
    }
    return tenants
        .list(commit.tenant())
        .handle(
            (permit, error) ->
                error == null
                    ? send(commit, permit)
                    : completedFuture(Optional.of(warn(error, CommitOutcome.UNAVAILABLE))))
        .thenCompose(sent -> sent)
        .thenCompose(
            outcome ->
                outcome.isPresent()
                    ? completedFuture(outcome.get())
                    : commitFirst(commit, listingsLeft - 1));
  }

  /** The result is empty if this is a first commit whose permit has been revoked. */
  CompletableFuture<Optional<CommitOutcome>> send(Commit commit, String permit) {
    WriteBatch batch = batchOf(commit);
    List<?> arguments =
        List.of(
            batch.pack(),
            commit.base().version(),
            Objects.toString(commit.base().claim(), ""),
            permit,
            commit.events().isEmpty() ? "" : keys.growth(),
            commit.tenant());
    return client
        .run(Script.COMMIT, batch.keys(), arguments)
        .handle(
            (reply, error) -> {
              if (error != null) {
                boolean notRun = Failure.provesNotRun(error);
                return Optional.of(
                    warn(error, notRun ? CommitOutcome.UNAVAILABLE : CommitOutcome.UNKNOWN));
              }
              lastWarning = "";
              return switch (reply.toInteger()) {
                case 1 -> Optional.of(CommitOutcome.COMMITTED);
                case 0 -> Optional.of(CommitOutcome.CONFLICT);
                default -> Optional.empty();
              };
            });
  }

  private WriteBatch batchOf(Commit commit) {
    TenantKeys tenant = keys.of(commit.tenant());
    var batch = new WriteBatch(tenant.head(), tenant.permits());
    new Keyspaces(client, tenant).addWrites(commit.writes(), batch);
    RedisLog.addEvents(tenant, commit.events(), batch);
    if (commit.base().isEmpty()) {
      batch.add(WriteBatch.Operation.UNLINK, tenant.permits());
    }
    return batch.add(
        WriteBatch.Operation.SET, tenant.head(), StoredHead.encode(commit.next().withClaim(null)));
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
