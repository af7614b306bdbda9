package dev.tagyard.sqlite;

import static java.util.Objects.requireNonNullElse;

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
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TagRepository;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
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
    return database.read(session -> Tables.head(session, tenant));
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
              "UPDATE heads SET claim = ? WHERE tenant = ? AND claim IS ?",
              next,
              tenant.value(),
              expected);
          return Tables.head(session, tenant);
        });
  }

  @Override
  public CompletableFuture<List<Tag>> tags(TenantId tenant, Set<TagId> ids) {
    return database.read(session -> Catalog.tags(session, tenant, ids));
  }

  @Override
  public CompletableFuture<List<Tag>> tagsNamed(TenantId tenant, Set<TagName> names) {
    return database.read(session -> Catalog.tagsNamed(session, tenant, names));
  }

  @Override
  public CompletableFuture<Map<TagId, TagCounts>> counts(TenantId tenant, Set<TagId> ids) {
    return database.read(session -> Catalog.counts(session, tenant, ids));
  }

  @Override
  public CompletableFuture<List<EntitySummary>> entities(TenantId tenant, Set<EntityRef> entities) {
    Function<EntityRef, Object[]> parts =
        entity -> new Object[] {entity.type().value(), entity.id()};
    return database.read(session -> Tables.ENTITIES.findAll(session, tenant, entities, parts));
  }

  @Override
  public CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> keys) {
    Function<TaggingKey, Object[]> parts =
        key ->
            new Object[] {
              key.entity().type().value(), key.entity().id(), key.tag().value(), key.tagger().id()
            };
    return database.read(session -> Tables.TAGGINGS.findAll(session, tenant, keys, parts));
  }

  @Override
  public CompletableFuture<List<ScanKey>> scan(TenantId tenant, Range range) {
    return database.read(session -> new ScanQuery(tenant, range).run(session));
  }

  @Override
  public CompletableFuture<Optional<Document>> document(TenantId tenant, String kind, String id) {
    return database.read(session -> Tables.DOCUMENTS.find(session, tenant, kind, id));
  }

  @Override
  public CompletableFuture<List<Document>> documents(
      TenantId tenant, String kind, @Nullable String afterId, int limit) {
    String page =
        "kind = ? AND id " + (afterId == null ? ">=" : ">") + " ? ORDER BY id LIMIT ? + 0";
    return database.read(
        session ->
            Tables.DOCUMENTS.where(
                session, tenant, page, kind, requireNonNullElse(afterId, ""), limit));
  }

  @Override
  public CompletableFuture<Boolean> swapDocument(TenantId tenant, Change<Document> change) {
    Document document = change.latest();
    Optional<String> expected = Optional.ofNullable(change.before()).map(Document::version);
    return database.write(
        session -> {
          var stored = Tables.DOCUMENTS.find(session, tenant, document.kind(), document.id());
          if (!stored.map(Document::version).equals(expected)) {
            return false;
          }
          Tables.DOCUMENTS.apply(session, tenant, List.of(change));
          return true;
        });
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return database.read(
        session ->
            session.query(
                "SELECT tenant FROM heads WHERE tenant > ? ORDER BY tenant LIMIT ?",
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
    return database.write(session -> Purge.step(session, tenant, version));
  }

  private static CommitOutcome apply(Session session, Commit commit) throws SQLException {
    TenantId tenant = commit.tenant();
    Head head = Tables.head(session, tenant);
    boolean claimedByAnother = head.claim() != null && !head.claim().equals(commit.base().claim());
    if (!head.version().equals(commit.base().version()) || claimedByAnother) {
      return CommitOutcome.CONFLICT;
    }
    Changes changes = commit.changes();
    Catalog.apply(session, tenant, changes);
    Tables.ENTITIES.apply(session, tenant, changes.entities());
    Tables.TAGGINGS.apply(session, tenant, changes.taggings());
    Tables.DOCUMENTS.apply(session, tenant, changes.documents());
    Tables.EVENTS.put(session, tenant, commit.events());
    Tables.HEADS.put(session, tenant, List.of(commit.next().withClaim(null)));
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
