package dev.tagyard.engine.internal.write;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads the tags that a stored webhook or running job names, which may not be retired. */
final class NamedTags {
  private NamedTags() {}

  /** The id of the first of the documents that names the tag. */
  static Optional<String> firstNaming(List<Document> documents, TagId tag) {
    return documents.stream()
        .filter(document -> namedBy(document).contains(tag))
        .map(Document::id)
        .findFirst();
  }

  /**
   * The sources of these jobs' merges, by target. A merge names its source, and then its target.
   */
  static Map<TagId, List<TagId>> mergeSources(List<Document> jobs) {
    return jobs.stream()
        .filter(NamedTags::isMerge)
        .map(NamedTags::namedBy)
        .collect(
            Collectors.groupingBy(
                named -> named.get(1),
                Collectors.mapping(named -> named.get(0), Collectors.toList())));
  }

  private static boolean isMerge(Document job) {
    return Json.stored(job.kind(), job.data())
        .path("kind")
        .asText()
        .equals(Words.of(Job.Kind.MERGE_TAGS));
  }

  private static List<TagId> namedBy(Document document) {
    return Json.stored(document.kind(), document.data())
        .path("tags")
        .valueStream()
        .map(id -> new TagId(id.asText()))
        .toList();
  }
}
