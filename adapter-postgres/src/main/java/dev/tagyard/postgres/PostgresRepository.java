package dev.tagyard.postgres;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.PackedKeys;
import dev.tagyard.port.Range;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.Write;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The repository. Each call is one statement, and so one transaction and one round trip. */
final class PostgresRepository implements TagRepository {
  private static final System.Logger LOG = System.getLogger(PostgresRepository.class.getName());
  private static final int PURGED_PER_TABLE = 4_000;
  private static final int PURGED_TABLES = 3;

  private final Pools pools;
  private final Statements statements;
  private final Consumer<TenantId> onGrowth;

  PostgresRepository(Pools pools, Statements statements, Consumer<TenantId> onGrowth) {
    this.pools = pools;
    this.statements = statements;
    this.onGrowth = onGrowth;
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return pools
        .read(statements.of(Sql.HEAD, tenant.value()), 1, PostgresRepository::headOf)
        .thenApply(PostgresRepository::orEmpty);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    Head base = commit.base();
    Head next = commit.next();
    List<Write> writes = commit.writes();
    var parameters =
        new Parameters(
                commit.tenant().value(),
                base.version(),
                base.claim(),
                next.version(),
                RecordCodec.encodeHead(next),
                next.sequence())
            .writes(writes, EventBlock.pack(commit.events()));
    long rows =
        writes.stream()
            .filter(write -> !Keyspace.TAGGING_INDEXES.contains(write.key().keyspace()))
            .count();
    return pools
        .write(
            statements.of(Sql.COMMIT, parameters.toArray()).touching(rows + commit.events().size()),
            row -> row.firstOrNull(Boolean.class) != null)
        .handle(
            (written, failure) -> {
              if (failure != null) {
                return outcomeOf(failure);
              }
              if (!written.get(0)) {
                return CommitOutcome.CONFLICT;
              }
              if (!commit.events().isEmpty()) {
                onGrowth.accept(commit.tenant());
              }
              return CommitOutcome.COMMITTED;
            });
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    return pools
        .write(
            statements.of(Sql.SWAP_CLAIM, tenant.value(), expected, next),
            PostgresRepository::headOf)
        .thenApply(PostgresRepository::orEmpty);
  }

  @Override
  public CompletableFuture<Map<StoreKey, String>> get(
      TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
    List<StoreKey> asked = List.copyOf(keys);
    Statement statement =
        TaggingIndex.holds(keyspace)
            ? statements.of(
                Sql.GET_TAGGINGS, new Parameters(tenant.value()).taggingKeys(asked).toArray())
            : statements.of(
                Sql.GET,
                new Parameters(tenant.value(), (short) keyspace.number()).keys(asked).toArray());
    return pools
        .read(statement, asked.size(), row -> row.first(String[].class))
        .thenApply(rows -> present(asked, rows.get(0)));
  }

  @Override
  public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
    Keyspace keyspace = range.keyspace();
    boolean ofTaggings = TaggingIndex.holds(keyspace);
    var parameters =
        new Parameters(
                tenant.value(),
                (short) keyspace.number(),
                range.order() == Order.DESC,
                range.limit())
            .ends(range);
    List<String> omitted = range.prefix().subList(0, ofTaggings ? keyspace.partitionParts() : 0);
    return pools
        .read(
            statements.of(ofTaggings ? Sql.SCAN_TAGGINGS : Sql.SCAN, parameters.toArray()),
            range.limit(),
            row -> row.first(byte[][].class))
        .thenApply(
            rows ->
                Stream.of(rows.get(0))
                    .map(key -> PackedKeys.unpack(keyspace, omitted, key))
                    .toList());
  }

  @Override
  public CompletableFuture<Boolean> swap(
      TenantId tenant, StoreKey key, @Nullable String expected, @Nullable String next) {
    return pools.attempt(
        statements.of(
            Sql.SWAP,
            tenant.value(),
            (short) key.keyspace().number(),
            Parameters.pack(key),
            expected,
            next));
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return pools.read(
        statements.of(Sql.TENANTS, after == null ? "" : after.value(), (long) limit),
        limit,
        row -> new TenantId(row.first(String.class)));
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    return pools.write(
        statements.of(
            Sql.MARK_DUE, hint.tenant().value(), hint.task(), hint.token(), timestamp(hint.at())));
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    return pools.read(
        statements.of(Sql.DUE, timestamp(until), (long) limit),
        limit,
        row ->
            new DueHint(
                new TenantId(row.text("tenant")),
                row.text("task"),
                row.get("due_at", OffsetDateTime.class).toInstant(),
                row.text("token")));
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    return pools.write(
        statements.of(
            Sql.POSTPONE_DUE,
            seen.tenant().value(),
            seen.task(),
            seen.token(),
            next == null ? null : timestamp(next)));
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    return pools.attempt(
        statements
            .of(Sql.PURGE, tenant.value(), version, PURGED_PER_TABLE)
            .touching((long) PURGED_PER_TABLE * PURGED_TABLES));
  }

  private static Map<StoreKey, String> present(List<StoreKey> keys, @Nullable String[] values) {
    Map<StoreKey, String> found = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      String value = values[i];
      if (value != null) {
        found.put(keys.get(i), value);
      }
    }
    return found;
  }

  /** An outcome has no room for the server's reason, such as a full disk, so that is logged. */
  private static CommitOutcome outcomeOf(Throwable failure) {
    boolean refused = Call.unwrap(failure).getCause() instanceof ServerError;
    LOG.log(
        refused ? System.Logger.Level.WARNING : System.Logger.Level.DEBUG,
        () -> "a commit failed: " + Call.unwrap(failure).getMessage());
    return Call.hadNoEffect(failure) ? CommitOutcome.UNAVAILABLE : CommitOutcome.UNKNOWN;
  }

  private static Head headOf(Row row) {
    String version = row.text("version");
    return version.isEmpty()
        ? Head.EMPTY
        : RecordCodec.decodeHead(version, row.text("head"), row.textOrNull("claim"));
  }

  private static Head orEmpty(List<Head> found) {
    return found.isEmpty() ? Head.EMPTY : found.get(0);
  }

  private static OffsetDateTime timestamp(Instant time) {
    return time.atOffset(ZoneOffset.UTC);
  }
}
