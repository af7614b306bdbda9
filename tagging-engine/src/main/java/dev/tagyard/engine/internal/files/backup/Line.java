package dev.tagyard.engine.internal.files.backup;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Envelope;
import java.io.IOException;

/**
 * One record of a backup. A backup holds nothing that can be derived, and nothing that differs
 * between equal tenants. Records come in the order below, except that each entity is followed by
 * its taggings.
 */
sealed interface Line {
  /** Takes a backup's lines in order. */
  @FunctionalInterface
  interface Sink {
    void accept(Line line) throws IOException;
  }

  /** The first line. */
  record Start(int format) implements Line {}

  /** A system tag that later lines name. */
  record NeededTag(TagId id, TagName name) implements Line {}

  record OfTag(Tag tag) implements Line {}

  record OfDocument(DocumentKind kind, String id, String data) implements Line {}

  /** An entity's summary. Its tallies and due time are derived, so they are not backed up. */
  record OfEntity(EntitySummary summary) implements Line {}

  record OfTagging(Tagging tagging) implements Line {}

  record OfEvent(Envelope event) implements Line {}

  /**
   * The last line. A file without one is truncated.
   *
   * @param lines how many come before it
   * @param sequence the last event's, even if that has been trimmed
   * @param hasChecksum whether the file ends with a {@link Checksum}
   */
  record End(long lines, long sequence, boolean hasChecksum) implements Line {}
}
