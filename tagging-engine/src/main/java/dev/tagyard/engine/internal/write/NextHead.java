package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Head;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Works out the head that a commit leaves. It holds the fields that a fence may set. */
record NextHead(Head base, @Nullable Instant dueAt, Head.Phase phase, long historyAfter) {
  static NextHead of(Head base) {
    return new NextHead(base, base.dueAt(), base.phase(), base.historyAfter());
  }

  Head after(Changes changes, int events, String version, Instant time) {
    Instant due = dueAt;
    for (Change<Tagging> change : changes.taggings()) {
      due = change.after() == null ? due : Times.earlier(due, change.after().dueAt());
    }
    long newTags =
        changes.tags().stream()
            .mapToLong(change -> change.before() == null ? 1 : change.after() == null ? -1 : 0)
            .sum();
    return new Head(
        version,
        base.sequence() + events,
        time,
        due,
        base.tagCount() + newTags,
        changes.tags().isEmpty() ? base.catalogVersion() : version,
        changesSettings(changes) || changes.tags().stream().anyMatch(NextHead::startsOrEndsMerge)
            ? version
            : base.settingsVersion(),
        phase,
        null,
        historyAfter);
  }

  private static boolean changesSettings(Changes changes) {
    return changes.documents().stream()
        .anyMatch(
            change -> Words.parse(DocumentKind.class, "kind", change.latest().kind()).isSetting());
  }

  /** Questions cache the running merges by the settings' version. */
  private static boolean startsOrEndsMerge(Change<Tag> change) {
    return change.latest().mergingInto() != null;
  }
}
