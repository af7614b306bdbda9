package dev.tagyard.dynamodb;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.port.CommitContract;
import dev.tagyard.contract.port.DocumentContract;
import dev.tagyard.contract.port.DueHintContract;
import dev.tagyard.contract.port.LogContract;
import dev.tagyard.contract.port.OversizedCommitContract;
import dev.tagyard.contract.port.PurgeContract;

/** Throttling, conflicts, unprocessed items and short or empty pages change no answer. */
class TurbulentContractTest
    implements CommitContract,
        DocumentContract,
        DueHintContract,
        LogContract,
        OversizedCommitContract,
        PurgeContract {
  @Override
  public StoreFactory factory() {
    return new DynamoDbFactory(Faults.turbulence(1));
  }
}
