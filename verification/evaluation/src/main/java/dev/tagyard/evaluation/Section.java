package dev.tagyard.evaluation;

import java.util.List;

/**
 * A part of the report, as plain text and numbers.
 *
 * @param table its first line is the heading
 */
record Section(String title, String text, List<List<String>> table, List<Chart> charts) {
  /** Bars on one scale, which starts at zero. */
  record Chart(String title, List<Bar> bars) {}

  /** A store has the same {@code series}, and so the same colour, in every chart. */
  record Bar(String label, int series, double value, String text) {}
}
