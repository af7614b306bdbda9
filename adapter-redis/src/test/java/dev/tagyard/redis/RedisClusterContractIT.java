package dev.tagyard.redis;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.contract.suite.StoreContract;

class RedisClusterContractIT implements StoreContract {
  @Override
  public StoreFactory factory() {
    return new RedisFactory("Redis Cluster", () -> RedisServer.sharedCluster().url());
  }
}
