package dev.tagyard.engine.internal.files.check;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.files.snapshot.DocumentReferences;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.function.Predicate;

/** Checks that the policy, rules, jobs and webhooks can be read, and that their tags exist. */
record DocumentCheck(TenantSnapshot snapshot, Predicate<TagId> tagExists, Differences differences) {
  void run() {
    snapshot.documents().forEach(this::check);
  }

  private void check(Document document) {
    List<TagId> needed;
    try {
      needed =
          DocumentReferences.tagsNeededBy(
              snapshot.id(), DocumentReferences.kindOf(document), document);
    } catch (Refusal refusal) {
      differences.add(
          "the %s '%s' cannot be read: %s", document.kind(), document.id(), refusal.detail());
      return;
    }
    for (TagId tag : needed) {
      if (!tagExists.test(tag)) {
        differences.add(
            "the %s '%s' names the tag %s, which is missing", document.kind(), document.id(), tag);
      }
    }
  }
}
