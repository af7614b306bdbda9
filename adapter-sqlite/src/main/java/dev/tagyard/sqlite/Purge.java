package dev.tagyard.sqlite;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Head;
import java.sql.SQLException;
import java.util.List;

/** Removes a tenant in steps, so that other tenants' writes get their turns. */
final class Purge {
  static final int ROWS_PER_STEP = 2_000;

  private static final List<String> DELETIONS =
      List.of(
          deletion("taggings", "entity_type, entity_id, tag, tagger"),
          deletion("entities", "entity_type, entity_id"),
          deletion("tag_counts", "tag"),
          deletion("tag_names", "is_alias, name, tag"),
          deletion("tags", "id"),
          deletion("events", "sequence"),
          deletion("documents", "kind, id"));

  private Purge() {}

  /** Returns true once the head no longer has this version. */
  static boolean step(Session session, TenantId tenant, String version) throws SQLException {
    Head head = Tables.head(session, tenant);
    if (head.isEmpty() || !head.version().equals(version)) {
      return true;
    }
    // A follower must find the floor above the events that go, and no gap.
    SqliteEvents.raiseFloor(session, tenant, head.sequence());
    int rowsLeft = ROWS_PER_STEP;
    for (String deletion : DELETIONS) {
      rowsLeft -= session.update(deletion, tenant.value(), rowsLeft);
      if (rowsLeft == 0) {
        return false;
      }
    }
    session.update("DELETE FROM log_floors WHERE tenant = ?", tenant.value());
    session.update("DELETE FROM heads WHERE tenant = ?", tenant.value());
    session.requestCheckpoint();
    return true;
  }

  private static String deletion(String table, String key) {
    return """
        DELETE FROM %1$s WHERE (tenant, %2$s) IN
          (SELECT tenant, %2$s FROM %1$s WHERE tenant = ? ORDER BY %2$s LIMIT ?)
        """
        .formatted(table, key);
  }
}
