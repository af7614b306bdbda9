package dev.tagyard.faults.history;

/** When a call was sent and when it ended, by the harness's own {@link System#nanoTime}. */
public record Span(long began, long ended) {}
