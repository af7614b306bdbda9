package dev.tagyard.postgres;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.PostgresServer;
import javax.sql.DataSource;

/** The contracts on a host's pool, whose transactions are serializable and not auto-committed. */
class DataSourceContractIT implements ConnectionContract {
  private static final DataSource POOL = HostsPool.of(PostgresServer.shared().url(), 20);

  @Override
  public StoreFactory factory() {
    return new PostgresFactory(
        PostgresServer.shared(),
        url -> PostgresStore.open(POOL, PostgresUrl.parse(url).address().schema()),
        false);
  }
}
