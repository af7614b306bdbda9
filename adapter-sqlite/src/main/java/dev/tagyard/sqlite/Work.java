package dev.tagyard.sqlite;

import java.sql.SQLException;

/** Statements to run in a transaction. They may be run again after a rollback. */
@FunctionalInterface
interface Work<T> {
  T run(Session session) throws SQLException;
}
