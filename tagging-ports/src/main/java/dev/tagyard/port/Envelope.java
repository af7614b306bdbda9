package dev.tagyard.port;

import java.time.Instant;

/**
 * An event as a store sees it.
 *
 * @param sequence from 1 in each tenant, with no gap
 * @param version of the form of {@code data}
 * @param time when it took effect
 * @param recordedAt when it was committed, which never falls as the sequence rises
 * @param data JSON text
 */
public record Envelope(
    long sequence,
    String id,
    String type,
    int version,
    Instant time,
    Instant recordedAt,
    String actorType,
    String actorId,
    String subject,
    String data) {}
