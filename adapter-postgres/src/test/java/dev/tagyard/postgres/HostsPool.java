package dev.tagyard.postgres;

import com.zaxxer.hikari.HikariDataSource;

/** A host's pool, with settings that are not the defaults. */
final class HostsPool {
  private HostsPool() {}

  static HikariDataSource of(String storeUrl, int size) {
    PostgresUrl url = PostgresUrl.parse(storeUrl);
    var pool = new HikariDataSource();
    pool.setJdbcUrl("jdbc:postgresql://" + url.hosts().get(0) + "/" + url.database());
    pool.setUsername(url.user());
    pool.setPassword(url.password());
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(0);
    pool.setAutoCommit(false);
    pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
    return pool;
  }
}
