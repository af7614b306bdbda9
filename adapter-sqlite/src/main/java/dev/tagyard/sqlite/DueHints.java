package dev.tagyard.sqlite;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.DueHint;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of tenants that may have background work. */
final class DueHints {
  private DueHints() {}

  static int mark(Session session, DueHint hint) throws SQLException {
    return session.update(
        """
        INSERT INTO hints (tenant, task, due_at, token) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET due_at = min(due_at, excluded.due_at), token = excluded.token
        """,
        hint.tenant().value(),
        hint.task(),
        hint.at().toEpochMilli(),
        hint.token());
  }

  static List<DueHint> due(Session session, Instant until, int limit) throws SQLException {
    return session.query(
        "SELECT tenant, task, due_at, token FROM hints WHERE due_at <= ? ORDER BY due_at LIMIT ? + 0",
        row ->
            new DueHint(
                new TenantId(row.getString(1)),
                row.getString(2),
                Instant.ofEpochMilli(row.getLong(3)),
                row.getString(4)),
        until.toEpochMilli(),
        limit);
  }

  static int postpone(Session session, DueHint seen, @Nullable Instant next) throws SQLException {
    String ifUnchanged = " WHERE tenant = ? AND task = ? AND token = ?";
    String tenant = seen.tenant().value();
    return next == null
        ? session.update("DELETE FROM hints" + ifUnchanged, tenant, seen.task(), seen.token())
        : session.update(
            "UPDATE hints SET due_at = ?" + ifUnchanged,
            next.toEpochMilli(),
            tenant,
            seen.task(),
            seen.token());
  }
}
