package dev.tagyard.postgres;

import java.sql.Connection;
import java.sql.SQLException;

/** Where JDBC connections come from. */
interface JdbcSource {
  /** Blocks. The parameters are those of {@link Driver#connect}. */
  Connection connect(int host, boolean throughPooler) throws SQLException;

  /** Whether they are a pool's, to be given back as they were, and as soon as possible. */
  default boolean lends() {
    return true;
  }
}
