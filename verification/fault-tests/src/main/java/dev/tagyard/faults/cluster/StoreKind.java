package dev.tagyard.faults.cluster;

/** The stores that a run can start. */
public enum StoreKind {
  SQLITE,
  POSTGRESQL,
  /** A primary and a synchronous standby. */
  POSTGRESQL_STANDBY,
  REDIS,
  /** Three primaries, with no replicas. */
  REDIS_CLUSTER,
  /** On moto, which keeps nothing on disk and so is never killed. */
  DYNAMODB,
  /** A planted fault: Redis with no append-only file, which a kill sends back to its snapshot. */
  FORGETFUL_REDIS;

  /** The nodes of a cluster tell clients their own addresses, so no proxy can stand before them. */
  public boolean canBeProxied() {
    return this != SQLITE && this != REDIS_CLUSTER;
  }

  /** Whether nodes can check their clocks against it. */
  public boolean hasAClock() {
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
