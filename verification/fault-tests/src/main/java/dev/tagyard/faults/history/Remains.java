package dev.tagyard.faults.history;

import java.util.List;
import java.util.Set;

/** What a tenant holds once the faults are over and every scheduled end has passed. */
public record Remains(List<Event> feed, long head, Set<Tagging> taggings) {}
