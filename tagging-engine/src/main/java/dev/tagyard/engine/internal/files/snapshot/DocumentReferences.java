package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.background.JobIds;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.catalog.Settings;
import dev.tagyard.engine.internal.catalog.Subtrees;
import dev.tagyard.engine.internal.feed.delivery.WebhookRegistry;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.log.ClockSetbacks;
import dev.tagyard.engine.internal.support.log.LogFloor;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses documents of any kind, to validate them and to find the tags that they refer to. */
public final class DocumentReferences {
  /** A tag's id within a text. */
  public static final Pattern TAG_ID = Pattern.compile(TagId.PREFIX + "[0-9A-Z]{26}");

  private DocumentReferences() {}

  public static DocumentKind kindOf(Document document) {
    return Words.parse(DocumentKind.class, "kind", document.kind());
  }

  /** Every tag id that appears in the document's text. */
  public static Stream<TagId> tagIdsIn(Document document) {
    return TAG_ID
        .matcher(document.id() + " " + document.data())
        .results()
        .map(match -> new TagId(match.group()));
  }

  /** The tags that must exist for it. Refuses a document that cannot be read. */
  public static List<TagId> tagsNeededBy(TenantId tenant, DocumentKind kind, Document document) {
    return switch (kind) {
      case POLICY, RULE, ALIASES -> Settings.tagsNamedBy(tenant, document);
      case WEBHOOK -> WebhookRegistry.tagsNamedBy(document);
      case SUBTREE -> {
        Subtrees.read(document);
        yield List.of(new TagId(document.id()));
      }
      case RUNNING_JOB -> Jobs.tagsNamedBy(document);
      case FINISHED_JOB -> {
        Jobs.tagsNamedBy(document); // Only validates: a finished job's tags may be gone.
        yield List.of();
      }
      case POSITION -> {
        WebhookRegistry.requireReadable(document);
        yield List.of();
      }
      case FLOOR -> {
        LogFloor.requireReadable(document);
        yield List.of();
      }
      case CLOCK -> {
        ClockSetbacks.of(Optional.of(document));
        yield List.of();
      }
      case JOB_WITH_PROBLEMS -> {
        JobIds.timeOf(document.id()); // Only validates.
        yield List.of();
      }
      case LEASE, REDACTION, SINK, UNLOGGED -> List.of();
    };
  }
}
