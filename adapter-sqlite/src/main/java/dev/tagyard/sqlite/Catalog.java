package dev.tagyard.sqlite;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tags, with their names and their counts. */
final class Catalog {
  private Catalog() {}

  static void apply(Session session, TenantId tenant, Changes changes) throws SQLException {
    Tables.TAGS.apply(session, tenant, changes.tags());
    applyNames(session, tenant, changes.tags());
    applyCounts(session, tenant, changes.countDeltas());
  }

  static List<Tag> tags(Session session, TenantId tenant, Set<TagId> ids) throws SQLException {
    return Tables.TAGS.findAll(session, tenant, ids, id -> new Object[] {id.value()});
  }

  static List<Tag> tagsNamed(Session session, TenantId tenant, Set<TagName> names)
      throws SQLException {
    Set<TagId> owners = new HashSet<>();
    for (TagName name : names) {
      owners.addAll(
          session.query(
              "SELECT tag FROM tag_names WHERE tenant = ? AND is_alias IN (0, 1) AND name = ?",
              row -> new TagId(row.getString(1)),
              tenant.value(),
              name.value()));
    }
    return tags(session, tenant, owners);
  }

  static Map<TagId, TagCounts> counts(Session session, TenantId tenant, Set<TagId> ids)
      throws SQLException {
    Map<TagId, TagCounts> counts = new HashMap<>();
    for (TagId id : ids) {
      session
          .query(
              "SELECT entities, taggings FROM tag_counts WHERE tenant = ? AND tag = ?",
              row -> new TagCounts(row.getLong(1), row.getLong(2)),
              tenant.value(),
              id.value())
          .forEach(found -> counts.put(id, found));
    }
    return counts;
  }

  private static void applyNames(Session session, TenantId tenant, List<Change<Tag>> tags)
      throws SQLException {
    Function<ScanKey, @Nullable Object[]> row =
        key ->
            new Object[] {
              tenant.value(),
              key.scan() == Scan.ALIASES ? 1 : 0,
              key.part(Scan.Part.NAME),
              key.part(Scan.Part.TAG)
            };
    session.updateEach(
        "DELETE FROM tag_names WHERE tenant = ? AND is_alias = ? AND name = ? AND tag = ?",
        names(tags, Change::before),
        row);
    session.updateEach(
        "REPLACE INTO tag_names (tenant, is_alias, name, tag) VALUES (?, ?, ?, ?)",
        names(tags, Change::after),
        row);
  }

  private static List<ScanKey> names(
      List<Change<Tag>> tags, Function<Change<Tag>, @Nullable Tag> side) {
    return tags.stream()
        .map(side)
        .filter(Objects::nonNull)
        .flatMap(tag -> ScanKey.allOf(tag).stream())
        .toList();
  }

  private static void applyCounts(Session session, TenantId tenant, Map<TagId, TagCounts> deltas)
      throws SQLException {
    session.updateEach(
        """
        INSERT INTO tag_counts (tenant, tag, entities, taggings) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE
        SET entities = entities + excluded.entities, taggings = taggings + excluded.taggings
        """,
        deltas.entrySet(),
        delta ->
            new Object[] {
              tenant.value(),
              delta.getKey().value(),
              delta.getValue().entities(),
              delta.getValue().taggings()
            });
    session.updateEach(
        "DELETE FROM tag_counts WHERE tenant = ? AND tag = ? AND entities = 0 AND taggings = 0",
        deltas.entrySet().stream().filter(delta -> delta.getValue().taggings() < 0).toList(),
        fallen -> new Object[] {tenant.value(), fallen.getKey().value()});
  }
}
