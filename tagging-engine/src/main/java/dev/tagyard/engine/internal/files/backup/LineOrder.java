package dev.tagyard.engine.internal.files.backup;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.port.Envelope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the order of a backup's lines, which also detects repeated and missing ones. */
final class LineOrder {
  private static final List<Class<? extends Line>> SECTIONS =
      List.of(
          Line.Start.class,
          Line.NeededTag.class,
          Line.OfTag.class,
          Line.OfDocument.class,
          Line.OfEntity.class,
          Line.OfEvent.class,
          Line.End.class);

  /** A store may hold sequences as doubles, which are exact only up to about this value. */
  private static final long MAX_SEQUENCE = 1L << 52;

  private @Nullable Line previous;
  private @Nullable EntityRef entity;
  private @Nullable Envelope event;
  private long lines;

  void require(Line line) {
    if (previous == null) {
      requireStart(line);
    } else if (line instanceof Line.Start
        || previous instanceof Line.End
        || section(line) < section(previous)
        || !follows(previous, line)) {
      throw Code.INVALID_REQUEST.refusal("it is repeated or out of order, or follows a lost line");
    }
    if (line instanceof Line.End end && end.lines() != lines) {
      throw Code.INVALID_REQUEST.refusal(
          "%d lines should come before it, and %d do", end.lines(), lines);
    }
    entity = line instanceof Line.OfEntity of ? of.summary().entity() : entity;
    event = line instanceof Line.OfEvent of ? of.event() : event;
    previous = line;
    lines++;
  }

  private static void requireStart(Line line) {
    if (!(line instanceof Line.Start start)) {
      throw Code.INVALID_REQUEST.refusal("it is not the first line of a backup");
    }
    if (start.format() < 1 || start.format() > BackupWriter.FORMAT) {
      throw Code.INVALID_REQUEST.refusal(
          "the backup has format %d, and this release reads formats 1 to %d",
          start.format(), BackupWriter.FORMAT);
    }
  }

  private static int section(Line line) {
    return SECTIONS.indexOf(line instanceof Line.OfTagging ? Line.OfEntity.class : line.getClass());
  }

  private boolean follows(Line before, Line line) {
    if (line instanceof Line.OfDocument next && before instanceof Line.OfDocument last) {
      int byKind = last.kind().word().compareTo(next.kind().word());
      return byKind < 0 || (byKind == 0 && Text.compare(last.id(), next.id()) < 0);
    }
    if (line instanceof Line.OfEntity next) {
      return entity == null || entity.compareTo(next.summary().entity()) < 0;
    }
    if (line instanceof Line.OfTagging next) {
      return next.tagging().entity().equals(entity)
          && !(before instanceof Line.OfTagging last
              && last.tagging().key().compareTo(next.tagging().key()) >= 0);
    }
    if (line instanceof Line.OfEvent next) {
      return event == null
          ? next.event().sequence() > 0 && next.event().sequence() < MAX_SEQUENCE
          : next.event().sequence() == event.sequence() + 1
              && !next.event().recordedAt().isBefore(event.recordedAt());
    }
    if (line instanceof Line.End end) {
      return event == null
          ? end.sequence() >= 0 && end.sequence() < MAX_SEQUENCE
          : end.sequence() == event.sequence();
    }
    return true;
  }
}
