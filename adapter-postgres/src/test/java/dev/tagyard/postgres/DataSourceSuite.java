package dev.tagyard.postgres;

import dev.tagyard.contract.suite.StoreContract;

/**
 * Every contract, which takes minutes. Its name keeps it out of the build: ask for it with -Dtest.
 */
class DataSourceSuite extends DataSourceContractIT implements StoreContract {}
