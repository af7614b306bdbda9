package dev.tagyard.postgres;

import static dev.tagyard.postgres.Column.timestamp;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TagRepository;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The repository. Each statement is its own transaction, so each call is one round trip. */
final class PostgresRepository implements TagRepository {
  private static final System.Logger LOG = System.getLogger(PostgresRepository.class.getName());

  private static final String HEAD = "SELECT * FROM tenants WHERE tenant = $1";
  private static final String SWAP_CLAIM =
      """
      UPDATE tenants SET claim = CASE WHEN claim IS NOT DISTINCT FROM $2 THEN $3 ELSE claim END
      WHERE tenant = $1 RETURNING *""";
  private static final String TENANTS =
      "SELECT tenant FROM tenants WHERE tenant > $1 ORDER BY tenant LIMIT $2";
  private static final String TAGS_NAMED =
      """
      SELECT tag.* FROM (SELECT DISTINCT tag_id FROM (%s) named) owner,
        LATERAL (SELECT * FROM tags WHERE tenant = $1 AND tag_id = owner.tag_id LIMIT 1) tag""";

  private static final String OF_DOCUMENT = " WHERE tenant = $1 AND kind = $2 AND document_id = $3";
  private static final String DOCUMENT = "SELECT * FROM documents" + OF_DOCUMENT;
  private static final String DOCUMENTS =
      """
      SELECT * FROM documents WHERE tenant = $1 AND kind = $2 AND document_id %s $3
      ORDER BY document_id LIMIT $4""";
  private static final String CREATE_DOCUMENT =
      """
      INSERT INTO documents (tenant, kind, document_id, version, data) VALUES ($1, $2, $3, $4, $5)
      ON CONFLICT DO NOTHING""";
  private static final String REPLACE_DOCUMENT =
      "UPDATE documents SET version = $5, data = $6" + OF_DOCUMENT + " AND version = $4";
  private static final String DELETE_DOCUMENT =
      "DELETE FROM documents" + OF_DOCUMENT + " AND version = $4";

  private static final String MARK_DUE =
      """
      INSERT INTO due_hints AS t (tenant, chore, token, due_at) VALUES ($1, $2, $3, $4)
      ON CONFLICT (tenant, chore)
      DO UPDATE SET token = excluded.token, due_at = least(t.due_at, excluded.due_at)""";
  private static final String DUE =
      "SELECT * FROM due_hints WHERE due_at <= $1 ORDER BY due_at LIMIT $2";
  private static final String OF_HINT = " WHERE tenant = $1 AND chore = $2 AND token = $3";
  private static final String MOVE_HINT = "UPDATE due_hints SET due_at = $4" + OF_HINT;
  private static final String DELETE_HINT = "DELETE FROM due_hints" + OF_HINT;

  private final Lanes lanes;
  private final Consumer<TenantId> onGrowth;

  PostgresRepository(Lanes lanes, Consumer<TenantId> onGrowth) {
    this.lanes = lanes;
    this.onGrowth = onGrowth;
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return lanes
        .read(Statement.of(HEAD, tenant.value()), 1, TenantRows::head)
        .thenApply(PostgresRepository::orEmpty);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    return lanes
        .writes()
        .run(CommitStatement.of(commit))
        .handle(
            (rows, failure) -> {
              if (failure != null) {
                return outcomeOf(failure);
              }
              if (rows.size() == 0) {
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
    return lanes
        .writes()
        .list(Statement.of(SWAP_CLAIM, tenant.value(), expected, next), TenantRows::head)
        .thenApply(PostgresRepository::orEmpty);
  }

  @Override
  public CompletableFuture<List<Tag>> tags(TenantId tenant, Set<TagId> ids) {
    return find(CatalogRows.TAGS, tenant, ids, CatalogRows::tag);
  }

  @Override
  public CompletableFuture<List<Tag>> tagsNamed(TenantId tenant, Set<TagName> names) {
    var parameters = new Parameters(tenant);
    String sql = TAGS_NAMED.formatted(CatalogRows.NAMES.select(names, parameters));
    return lanes.read(parameters.of(sql), names.size(), CatalogRows::tag);
  }

  @Override
  public CompletableFuture<Map<TagId, TagCounts>> counts(TenantId tenant, Set<TagId> ids) {
    return find(CatalogRows.COUNTS, tenant, ids, CatalogRows::counts)
        .thenApply(
            rows ->
                rows.stream()
                    .filter(counts -> !counts.getValue().equals(TagCounts.ZERO))
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  @Override
  public CompletableFuture<List<EntitySummary>> entities(TenantId tenant, Set<EntityRef> entities) {
    return find(TaggingRows.ENTITIES, tenant, entities, TaggingRows::summary);
  }

  @Override
  public CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> keys) {
    return find(TaggingRows.TAGGINGS, tenant, keys, TaggingRows::tagging);
  }

  @Override
  public CompletableFuture<List<ScanKey>> scan(TenantId tenant, Range range) {
    return lanes.read(
        ScanStatement.of(tenant, range), range.limit(), row -> ScanStatement.key(range, row));
  }

  @Override
  public CompletableFuture<Optional<Document>> document(TenantId tenant, String kind, String id) {
    return lanes
        .read(Statement.of(DOCUMENT, tenant.value(), kind, id), 1, TenantRows::document)
        .thenApply(found -> found.stream().findFirst());
  }

  @Override
  public CompletableFuture<List<Document>> documents(
      TenantId tenant, String kind, @Nullable String afterId, int limit) {
    String sql = DOCUMENTS.formatted(afterId == null ? ">=" : ">");
    return lanes.read(
        Statement.of(sql, tenant.value(), kind, requireNonNullElse(afterId, ""), (long) limit),
        limit,
        TenantRows::document);
  }

  @Override
  public CompletableFuture<Boolean> swapDocument(TenantId tenant, Change<Document> change) {
    return lanes.write(swap(tenant.value(), change)).thenApply(rows -> rows > 0);
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return lanes.read(
        Statement.of(TENANTS, after == null ? "" : after.value(), (long) limit),
        limit,
        TenantRows::tenant);
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    String tenant = hint.tenant().value();
    return lanes
        .write(Statement.of(MARK_DUE, tenant, hint.chore(), hint.token(), timestamp(hint.at())))
        .thenAccept(rows -> {});
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    return lanes.read(Statement.of(DUE, timestamp(until), (long) limit), limit, TenantRows::hint);
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    String tenant = seen.tenant().value();
    return lanes
        .write(
            next == null
                ? Statement.of(DELETE_HINT, tenant, seen.chore(), seen.token())
                : Statement.of(MOVE_HINT, tenant, seen.chore(), seen.token(), timestamp(next)))
        .thenAccept(rows -> {});
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    return lanes
        .write(Purge.someRows(tenant, version))
        .thenCompose(rows -> lanes.write(Purge.headIfAlone(tenant, version)))
        .thenCompose(rows -> head(tenant))
        .thenApply(head -> head.isEmpty() || !head.version().equals(version));
  }

  private <K, T> CompletableFuture<List<T>> find(
      Table<K, T> table, TenantId tenant, Set<K> keys, Function<Row, T> reader) {
    if (keys.isEmpty()) {
      return CompletableFuture.completedFuture(List.of());
    }
    var parameters = new Parameters(tenant);
    return lanes.read(parameters.of(table.select(keys, parameters)), keys.size(), reader);
  }

  private static Statement swap(String tenant, Change<Document> change) {
    Document next = change.latest();
    if (change.before() == null) {
      return Statement.of(
          CREATE_DOCUMENT, tenant, next.kind(), next.id(), next.version(), next.data());
    }
    String expected = change.before().version();
    return change.after() == null
        ? Statement.of(DELETE_DOCUMENT, tenant, next.kind(), next.id(), expected)
        : Statement.of(
            REPLACE_DOCUMENT,
            tenant,
            next.kind(),
            next.id(),
            expected,
            next.version(),
            next.data());
  }

  /** An outcome has no room for the server's reason, such as a full disk, so that is logged. */
  private static CommitOutcome outcomeOf(Throwable failure) {
    boolean refused = failure.getCause() instanceof PgException;
    LOG.log(
        refused ? System.Logger.Level.WARNING : System.Logger.Level.DEBUG,
        () -> "a commit failed: " + failure.getMessage());
    return Call.hadNoEffect(failure) ? CommitOutcome.UNAVAILABLE : CommitOutcome.UNKNOWN;
  }

  private static Head orEmpty(List<Head> found) {
    return found.isEmpty() ? Head.EMPTY : found.get(0);
  }
}
