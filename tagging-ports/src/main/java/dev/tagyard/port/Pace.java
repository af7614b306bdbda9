package dev.tagyard.port;

import java.time.Duration;

/**
 * How hard the engine should drive a store.
 *
 * @param commitBudget how many records and events the writer packs into a commit before it starts
 *     another. A single command can exceed it.
 * @param duePoll how often to look for tenants that are due
 * @param logPoll how often to look at a followed log, in case a wake-up is lost or never sent
 */
public record Pace(int commitBudget, Duration duePoll, Duration logPoll) {}
