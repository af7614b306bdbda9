package dev.tagyard.faults.history;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity as a reply showed it.
 *
 * @param taggers how many taggers each of its tags has
 * @param state the id of the write that set its state
 */
public record View(
    @Nullable String latestEventId, Map<String, Integer> taggers, @Nullable String state) {}
