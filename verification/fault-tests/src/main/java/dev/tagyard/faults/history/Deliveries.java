package dev.tagyard.faults.history;

import java.util.List;

/**
 * What a webhook on one tag's taggings received.
 *
 * @param eventIds in order of arrival, with repeats
 */
public record Deliveries(String tag, List<String> eventIds) {
  public long repeats() {
    return eventIds.size() - eventIds.stream().distinct().count();
  }
}
