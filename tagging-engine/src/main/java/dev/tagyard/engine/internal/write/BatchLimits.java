package dev.tagyard.engine.internal.write;

import dev.tagyard.engine.internal.support.memory.MemoryBudget;

/**
 * How large one batch may grow. Its first command is limited only by the node's memory.
 *
 * @param records and events that it writes
 * @param writtenBytes what its changes hold while they are sent
 * @param aheadBytes what one round may load, of each kind of record, for commands yet to be decided
 * @param partSize how many of one entity's taggings it is sure to hold
 */
record BatchLimits(int records, long writtenBytes, long aheadBytes, int partSize) {
  private static final int WRITTEN_BYTES_PER_RECORD = 4_096;
  private static final int WRITTEN_PER_AHEAD = 4;

  /** What the largest tagging takes in a merge, which loads two and makes two events. */
  private static final int BYTES_PER_TAGGING = 96 * 1024;

  static BatchLimits of(int records, MemoryBudget memory) {
    long written =
        Math.min((long) records * WRITTEN_BYTES_PER_RECORD, memory.reservationLimit() / 4);
    long partSize = Math.min(Integer.MAX_VALUE, memory.reservationLimit() / BYTES_PER_TAGGING);
    return new BatchLimits(records, written, written / WRITTEN_PER_AHEAD, (int) partSize);
  }

  /** A batch that has loaded this much is committed, rather than load more. */
  long loadedBytes() {
    return writtenBytes;
  }
}
