package dev.tagyard.sqlite;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.Write;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The repository. Each call is one transaction, and SQLite runs one that writes at a time. */
final class SqliteRepository implements TagRepository {
  private static final System.Logger LOG = System.getLogger(SqliteRepository.class.getName());

  private final Database database;
  private final Consumer<TenantId> onGrowth;

  SqliteRepository(Database database, Consumer<TenantId> onGrowth) {
    this.database = database;
    this.onGrowth = onGrowth;
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return database.read(session -> TenantRow.find(session, tenant).head());
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    return database
        .write(session -> apply(session, commit))
        .exceptionally(SqliteRepository::outcomeOf)
        .thenApply(
            outcome -> {
              if (outcome == CommitOutcome.COMMITTED && !commit.events().isEmpty()) {
                onGrowth.accept(commit.tenant());
              }
              return outcome;
            });
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    return database.write(
        session -> {
          session.update(
              "UPDATE tenants SET claim = ? WHERE name = ? AND claim IS ? AND version NOT NULL",
              next,
              tenant.value(),
              expected);
          return TenantRow.find(session, tenant).head();
        });
  }

  @Override
  public CompletableFuture<Map<StoreKey, String>> get(
      TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
    return database.read(session -> entries(session, tenant).get(keyspace, keys));
  }

  @Override
  public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
    return database.read(session -> entries(session, tenant).scan(range));
  }

  @Override
  public CompletableFuture<Boolean> swap(
      TenantId tenant, StoreKey key, @Nullable String expected, @Nullable String next) {
    return database.write(
        session -> {
          if (!Objects.equals(
              entries(session, tenant).get(key.keyspace(), Set.of(key)).get(key), expected)) {
            return false;
          }
          TenantRow row = TenantRow.findOrAdd(session, tenant);
          var entries = new Entries(session, row.id());
          entries.write(List.of(next == null ? Write.delete(key) : Write.put(key, next)));
          if (row.head().isEmpty() && entries.isEmpty()) {
            row.delete(session);
          }
          return true;
        });
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return database.read(
        session ->
            session.query(
                "SELECT name FROM tenants WHERE name > ? AND version NOT NULL ORDER BY name LIMIT ?",
                row -> new TenantId(row.getString(1)),
                after == null ? "" : after.value(),
                limit));
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    return database.write(session -> DueHints.mark(session, hint)).thenAccept(rows -> {});
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    return database.read(session -> DueHints.due(session, until, limit));
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    return database.write(session -> DueHints.postpone(session, seen, next)).thenAccept(rows -> {});
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    return database.write(
        session -> {
          TenantRow row = TenantRow.find(session, tenant);
          if (row.head().isEmpty() || !row.head().version().equals(version)) {
            return true;
          }
          boolean emptied =
              SqliteEvents.trimSome(session, row, row.head().sequence())
                  && new Entries(session, row.id()).purgeSome();
          if (emptied) {
            row.delete(session);
            Compaction.request(session);
            session.afterCommit(Compaction::runIfDueAndBrief);
            session.requestCheckpoint();
          }
          return emptied;
        });
  }

  private static Entries entries(Session session, TenantId tenant) throws SQLException {
    return new Entries(session, TenantRow.find(session, tenant).id());
  }

  private static CommitOutcome apply(Session session, Commit commit) throws SQLException {
    Head head = TenantRow.find(session, commit.tenant()).head();
    boolean claimedByAnother = head.claim() != null && !head.claim().equals(commit.base().claim());
    if (!head.version().equals(commit.base().version()) || claimedByAnother) {
      return CommitOutcome.CONFLICT;
    }
    long tenant = TenantRow.putHead(session, commit.tenant(), commit.next().withClaim(null));
    new Entries(session, tenant).write(commit.writes());
    SqliteEvents.append(session, tenant, commit.events());
    return CommitOutcome.COMMITTED;
  }

  /** An outcome carries no cause, so the cause is logged. */
  private static CommitOutcome outcomeOf(Throwable failure) {
    LOG.log(System.Logger.Level.WARNING, failure.getMessage());
    return failure.getCause() instanceof Failures.InDoubt
        ? CommitOutcome.UNKNOWN
        : CommitOutcome.UNAVAILABLE;
  }
}
