package dev.tagyard.engine;

import java.time.Duration;

/**
 * One node's counters and gauges. The counters start at 0 when the node starts.
 *
 * @param conflicts commits that lost to another node's
 * @param writeBacklog records and events that the waiting writes will make
 * @param schedulerLag how overdue the most overdue start or end is
 * @param clockSkew how far this node's clock is ahead of its store's
 * @param workMemory memory held by work in progress
 * @param indexMemory memory held by the search indexes
 */
public record NodeStats(
    long commits,
    long conflicts,
    long writeBacklog,
    Duration schedulerLag,
    Duration clockSkew,
    Memory workMemory,
    Memory indexMemory,
    int indexedTenants,
    long indexBuilds) {
  /** Bytes in use, and the most that may be. */
  public record Memory(long used, long budget) {}
}
