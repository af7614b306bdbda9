package dev.tagyard.postgres;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.suite.StoreContract;

class PostgresContractTest implements StoreContract {
  @Override
  public StoreFactory factory() {
    return PostgresFactory.shared();
  }
}
