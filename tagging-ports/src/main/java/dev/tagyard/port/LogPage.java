package dev.tagyard.port;

import java.util.List;

/**
 * A stretch of a tenant's log.
 *
 * @param floor the last sequence that has been trimmed, or 0. It is read with or after the events,
 *     so a reader that asked from at or above it has missed nothing.
 */
public record LogPage(long floor, List<Envelope> events) {}
