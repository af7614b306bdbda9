package dev.tagyard.sqlite;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.suite.StoreContract;

class SqliteContractTest implements StoreContract {
  @Override
  public StoreFactory factory() {
    return new SqliteFactory();
  }
}
