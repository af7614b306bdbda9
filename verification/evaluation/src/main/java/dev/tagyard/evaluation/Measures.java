package dev.tagyard.evaluation;

import dev.tagyard.contract.cost.Cost;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What the workload found on one store.
 *
 * @param server as its sandbox describes it
 * @param countsRequests whether costs are of the driver's requests, and not of the ports' calls
 * @param timings empty on an emulator
 */
record Measures(
    String server,
    int taggings,
    OptionalLong bytesPerTagging,
    boolean countsRequests,
    Map<Row, Cost> costs,
    Map<Row, Timing> timings) {}
