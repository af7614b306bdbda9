package dev.tagyard.faults.history;

import java.util.Set;

/**
 * What a node did while its clock was a year out, and what was left once it was right.
 *
 * @param tookPart whether it said that it was ready, or took a write
 * @param expected the taggings as real time leaves them
 */
public record WrongClock(boolean tookPart, Set<Tagging> expected, Set<Tagging> found) {}
