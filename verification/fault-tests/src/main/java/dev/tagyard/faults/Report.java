package dev.tagyard.faults;

import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.history.Figures;

/** What happened in a run, and which promises it broke. */
record Report(Figures figures, Findings findings) {
  @Override
  public String toString() {
    return figures + System.lineSeparator() + findings;
  }
}
