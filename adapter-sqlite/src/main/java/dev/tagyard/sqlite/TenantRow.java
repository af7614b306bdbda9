package dev.tagyard.sqlite;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Head;
import dev.tagyard.port.RecordCodec;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * A row of the table of tenants.
 *
 * @param id what stands for the tenant in other tables; it holds only within one transaction
 * @param floor the last sequence that has been trimmed from its log
 */
record TenantRow(long id, Head head, long floor) {
  /** No row of any table has this id. */
  private static final TenantRow UNKNOWN = new TenantRow(0, Head.EMPTY, 0);

  static TenantRow find(Session session, TenantId tenant) throws SQLException {
    List<TenantRow> found =
        session.query(
            "SELECT id, version, head, claim, floor FROM tenants WHERE name = ?",
            TenantRow::read,
            tenant.value());
    return found.isEmpty() ? UNKNOWN : found.get(0);
  }

  static TenantRow findOrAdd(Session session, TenantId tenant) throws SQLException {
    session.update("INSERT INTO tenants (name) VALUES (?) ON CONFLICT DO NOTHING", tenant.value());
    return find(session, tenant);
  }

  /** Returns the tenant's id. */
  static long putHead(Session session, TenantId tenant, Head head) throws SQLException {
    return session.number(
        """
        INSERT INTO tenants (name, version, head, claim) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET version = ?2, head = ?3, claim = ?4 RETURNING id
        """,
        tenant.value(),
        head.version(),
        RecordCodec.encodeHead(head),
        head.claim());
  }

  /** Returns the floor afterwards. It never falls, and never passes the head. */
  long raiseFloor(Session session, long through) throws SQLException {
    long raised = Math.max(floor, Math.min(through, head.sequence()));
    session.update("UPDATE tenants SET floor = ? WHERE id = ?", raised, id);
    return raised;
  }

  void delete(Session session) throws SQLException {
    session.update("DELETE FROM tenants WHERE id = ?", id);
  }

  private static TenantRow read(ResultSet row) throws SQLException {
    String version = row.getString(2);
    Head head =
        version == null
            ? Head.EMPTY
            : RecordCodec.decodeHead(version, row.getString(3), row.getString(4));
    return new TenantRow(row.getLong(1), head, row.getLong(5));
  }
}
