package dev.tagyard.evaluation;

import dev.tagyard.contract.cost.Cost;
import dev.tagyard.contract.suite.Verdict;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of one store.
 *
 * @param measures empty if the workload failed
 * @param verdicts empty if the contracts were not run
 * @param problems a line for each failure, with no password
 */
record Finding(
    String name, Optional<Measures> measures, List<Verdict> verdicts, List<String> problems) {
  Optional<Cost> cost(Row row) {
    return measures.map(found -> found.costs().get(row));
  }

  Optional<Timing> timing(Row row) {
    return measures.map(found -> found.timings().get(row));
  }
}
