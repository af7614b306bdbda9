package dev.tagyard.faults.load;

import dev.tagyard.faults.check.Findings;

/** Background work in a tenant of its own, where its whole result is known beforehand. */
public interface Trial {
  /** Waits for the work to end, and judges what it left. */
  void judge(Findings findings);
}
