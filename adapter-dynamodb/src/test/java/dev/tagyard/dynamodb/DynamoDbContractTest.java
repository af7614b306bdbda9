package dev.tagyard.dynamodb;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.suite.StoreContract;

class DynamoDbContractTest implements StoreContract {
  @Override
  public StoreFactory factory() {
    return new DynamoDbFactory();
  }
}
