package dev.tagyard.engine.internal.support.memory;

/** The default division of the heap. What is left over is for the JVM and the drivers. */
public enum HeapShare {
  /** Requests, commits and background work: see {@link MemoryBudget}. */
  WORK(40),
  INDEX(25),
  TAG_CACHE(5),
  /** For each dry run, while it lasts. */
  DRY_RUN_TAG_CACHE(1),
  SETTINGS_CACHE(5),
  COUNT_CACHE(1),
  EVENT_CACHE(3);

  private final int percent;

  HeapShare(int percent) {
    this.percent = percent;
  }

  public long bytes() {
    return Runtime.getRuntime().maxMemory() / 100 * percent;
  }
}
