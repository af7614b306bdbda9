package dev.tagyard.postgres;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.port.PortContract;
import dev.tagyard.contract.server.PostgresServer;

/** Wake-ups, opening and closing are what a URL over JDBC does not share with a DataSource. */
class JdbcContractIT implements PortContract {
  @Override
  public StoreFactory factory() {
    return new PostgresFactory(PostgresServer.shared(), Client.JDBC::open, true);
  }
}
