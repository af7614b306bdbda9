package dev.tagyard.faults.cluster;

/** The stores that a run can start. */
public enum StoreKind {
  SQLITE,
  POSTGRESQL,
  REDIS,
  /** On moto, which keeps nothing on disk and so is never killed. */
  DYNAMODB,
  /** A planted fault: Redis with no append-only file, which a kill sends back to its snapshot. */
  FORGETFUL_REDIS;

  public boolean isRemote() {
    return this != SQLITE;
  }

  /** How many entities give a job about three steps. */
  public int entitiesInALongJob() {
    return this == DYNAMODB ? 60 : 2_000;
  }

  public boolean canBeKilled() {
    return this != SQLITE && this != DYNAMODB;
  }
}
