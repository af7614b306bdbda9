package dev.tagyard.engine.internal.catalog;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import java.util.List;
import java.util.Map;

/**
 * The system's tags and settings, as this node last read them.
 *
 * @param age since just before it was read
 */
record SystemRecords(
    String catalogVersion,
    List<Tag> tags,
    Map<TagRef, Tag> byRef,
    Map<TagId, List<TagId>> children,
    Settings settings,
    Stopwatch age) {
  static SystemRecords none(Settings settings, Stopwatch age) {
    return new SystemRecords("", List.of(), Map.of(), Map.of(), settings, age);
  }
}
