package dev.tagyard.engine.internal.check;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.node.DocumentKind;
import dev.tagyard.engine.internal.walk.Documents;
import dev.tagyard.engine.internal.walk.StoredTenant;
import dev.tagyard.engine.internal.walk.VisibleTags;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Set;

/** Checks that the policy, rules, jobs and webhooks can be read, and that their tags exist. */
final class DocumentCheck {
  private final StoredTenant tenant;
  private final Differences differences;
  private final VisibleTags visibleTags;

  DocumentCheck(StoredTenant tenant, Differences differences) {
    this.tenant = tenant;
    this.differences = differences;
    this.visibleTags = new VisibleTags(tenant);
  }

  void run() {
    for (DocumentKind kind : DocumentKind.values()) {
      for (List<Document> page : tenant.documents(kind.word())) {
        page.forEach(document -> check(kind, document));
      }
    }
  }

  private void check(DocumentKind kind, Document document) {
    List<TagId> needed;
    try {
      needed = Documents.tagsNeededBy(tenant.id(), kind, document);
    } catch (Refusal refusal) {
      differences.add(
          "the %s '%s' cannot be read: %s", kind.word(), document.id(), refusal.detail());
      return;
    }
    Set<TagId> known = visibleTags.find(needed).keySet();
    for (TagId tag : needed) {
      if (!known.contains(tag)) {
        differences.add(
            "the %s '%s' names the tag %s, which is missing", kind.word(), document.id(), tag);
      }
    }
  }
}
