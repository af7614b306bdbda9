package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Backup;
import dev.tagyard.faults.history.Event;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A backup must hold its tenant as the feed has it at one sequence, between two writes. */
record BackupCheck(
    String tenant,
    List<Event> feed,
    Replay replay,
    Windows windows,
    Set<Long> midWrite,
    Findings findings) {
  void backup(Backup backup) {
    long sequence = backup.sequence();
    Windows.Window window = windows.of(backup.span());
    if (sequence < window.from() || sequence > window.to() || midWrite.contains(sequence)) {
      fail(backup, "is not from between two writes in " + window);
    }

    List<Event> restored = backup.restored().feed();
    if (!upTo(sequence, restored).equals(upTo(sequence, feed))) {
      fail(backup, "has other events than the feed");
    }
    // Schedules go on in the restored tenant, so its taggings are compared through its own feed.
    if (!restored.stream().allMatch(event -> event.sequence() <= sequence || event.isScheduled())) {
      fail(backup, "has later events");
    }
    if (!new Replay(restored).finalState().equals(backup.restored().taggings())) {
      fail(backup, "has other taggings than its events leave");
    }
    backup
        .entities()
        .forEach(
            (entity, view) -> {
              if (!Objects.equals(view.state(), replay.at(entity, sequence).state())) {
                fail(backup, "has the state of " + view.state() + " on " + entity);
              }
            });
  }

  private static List<Event> upTo(long sequence, List<Event> events) {
    return events.stream().filter(event -> event.sequence() <= sequence).toList();
  }

  private void fail(Backup backup, String how) {
    findings.add(
        Promise.BACKUPS_HOLD_ONE_SEQUENCE,
        "%s: the backup at %d %s",
        tenant,
        backup.sequence(),
        how);
  }
}
