package dev.tagyard.postgres;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.Server;

/** The contracts as the server runs them, with only the URL's port changed. */
class PgBouncerContractIT implements ConnectionContract {
  private static final Server POOLER = new PgBouncer(20);

  @Override
  public StoreFactory factory() {
    return new PostgresFactory(POOLER);
  }
}
