package dev.tagyard.postgres;

import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import dev.tagyard.postgres.CatalogRows.Name;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A commit as one statement. It first replaces the head, which locks the tenant; each other part
 * runs only if that did. It returns one row if it committed, and none on a conflict.
 */
final class CommitStatement {
  private static final String HEAD_COLUMNS =
      "version, sequence, clock, due_at, tag_count, catalog_version, settings_version, phase";
  private static final String WON = "EXISTS (SELECT FROM head)";
  private static final String ADD_COUNTS =
      "entities = t.entities + excluded.entities, taggings = t.taggings + excluded.taggings";

  private final Parameters parameters;
  private final StringBuilder sql = new StringBuilder();
  private int parts;
  private int rows;

  private CommitStatement(TenantId tenant) {
    parameters = new Parameters(tenant);
  }

  static Statement of(Commit commit) {
    return new CommitStatement(commit.tenant()).build(commit);
  }

  private Statement build(Commit commit) {
    Changes changes = commit.changes();
    sql.append("WITH head AS (").append(head(commit.base(), commit.next())).append(" RETURNING 1)");
    write(CatalogRows.TAGS, changes.tags());
    write(CatalogRows.NAMES, names(changes.tags()));
    write(TaggingRows.ENTITIES, changes.entities());
    write(TaggingRows.TAGGINGS, changes.taggings());
    writeDocuments(changes.documents());
    add(changes.countDeltas().entrySet(), CommitStatement::addCounts);
    add(commit.events(), TenantRows.EVENTS::insert);
    return parameters.of(sql.append(" SELECT 1 FROM head").toString()).touching(rows);
  }

  private String head(Head base, Head next) {
    String values =
        String.join(
            ", ",
            parameters.add(next.version()),
            parameters.add(next.sequence()),
            parameters.add(Column.timestamp(next.time())),
            parameters.add(Column.timestamp(next.dueAt())),
            parameters.add(next.tagCount()),
            parameters.add(next.catalogVersion()),
            parameters.add(next.settingsVersion()),
            parameters.add(Words.of(next.phase())));
    if (base.isEmpty()) {
      return ("INSERT INTO tenants (tenant, " + HEAD_COLUMNS + ")")
          + (" VALUES ($1, " + values + ") ON CONFLICT DO NOTHING");
    }
    return ("UPDATE tenants SET (" + HEAD_COLUMNS + ", claim) = (" + values + ", NULL)")
        + (" WHERE tenant = $1 AND version = " + parameters.add(base.version()))
        + (" AND (claim IS NULL OR claim = " + parameters.add(base.claim()) + ")");
  }

  private <T> void write(Table<?, T> table, List<Change<T>> changes) {
    add(latest(changes, change -> change.before() == null), table::insert);
    add(
        latest(changes, change -> change.before() != null && change.after() != null),
        table::upsert);
    add(latest(changes, change -> change.after() == null), table::delete);
  }

  /** Documents also change outside the head, so what the store holds is not taken on trust. */
  private void writeDocuments(List<Change<Document>> changes) {
    add(latest(changes, change -> change.after() != null), TenantRows.DOCUMENTS::upsert);
    add(latest(changes, change -> change.after() == null), TenantRows.DOCUMENTS::deleteByJoin);
  }

  /** Leaves out a part with no rows, since even an idle part costs the server time. */
  private <T> void add(Collection<T> records, Part<T> part) {
    if (!records.isEmpty()) {
      rows += records.size();
      sql.append(", part").append(++parts).append(" AS (");
      sql.append(part.sql(records, WON, parameters)).append(')');
    }
  }

  private static String addCounts(
      Collection<Map.Entry<TagId, TagCounts>> deltas, String condition, Parameters parameters) {
    return CatalogRows.COUNTS.insert(deltas, condition, parameters)
        + CatalogRows.COUNTS.onConflict(ADD_COUNTS);
  }

  /** One change for each name, even if it passes from one tag to another. */
  private static List<Change<Name>> names(List<Change<Tag>> tags) {
    Map<TagName, Name> before = names(tags, Change::before);
    Map<TagName, Name> after = names(tags, Change::after);
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .map(name -> new Change<>(before.get(name), after.get(name)))
        .filter(change -> !Objects.equals(change.before(), change.after()))
        .toList();
  }

  private static Map<TagName, Name> names(
      List<Change<Tag>> tags, Function<Change<Tag>, @Nullable Tag> side) {
    return tags.stream()
        .map(side)
        .filter(Objects::nonNull)
        .flatMap(Name::allOf)
        .collect(toMap(Name::name, Function.identity()));
  }

  private static <T> List<T> latest(List<Change<T>> changes, Predicate<Change<T>> wanted) {
    return changes.stream().filter(wanted).map(Change::latest).toList();
  }

  @FunctionalInterface
  private interface Part<T> {
    String sql(Collection<T> records, String condition, Parameters parameters);
  }
}
