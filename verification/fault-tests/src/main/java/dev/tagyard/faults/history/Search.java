package dev.tagyard.faults.history;

import java.util.Set;

/** An answered search for the entities that have one tag and lack another. */
public record Search(String with, String without, Span span, Set<String> found) {}
