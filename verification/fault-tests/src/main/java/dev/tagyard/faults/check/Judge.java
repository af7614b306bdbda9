package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Backup;
import dev.tagyard.faults.history.Calls;
import dev.tagyard.faults.history.Deliveries;
import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Remains;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.Write;
import dev.tagyard.faults.history.WrongClock;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges one tenant, and adds what is wrong to the findings. */
public final class Judge {
  private final String tenant;
  private final List<Event> events;
  private final Replay replay;
  private final FeedCheck feed;
  private final Findings findings;

  public Judge(String tenant, Remains remains, Findings findings) {
    this.tenant = tenant;
    this.events = remains.feed();
    this.replay = new Replay(remains.feed());
    this.feed = new FeedCheck(tenant, remains, replay, findings);
    this.findings = findings;
  }

  public Judge feed() {
    feed.numbering();
    feed.steps();
    feed.finalState();
    return this;
  }

  public Judge deliveries(Deliveries deliveries) {
    feed.deliveries(deliveries);
    return this;
  }

  public Judge calls(Calls calls) {
    var windows = new Windows(calls.writes(), replay);
    var reads = new ReadCheck(tenant, replay, windows, midWrite(calls), findings);
    calls.writes().forEach(new WriteCheck(tenant, replay, windows, reads, findings)::write);
    calls.writes().forEach(new RuleCheck(tenant, replay, findings)::write);
    calls.reads().forEach(read -> reads.view(read.entity(), read.span(), read.view()));
    calls.searches().forEach(reads::search);
    return this;
  }

  public Judge stream(List<String> eventIds) {
    feed.stream(eventIds);
    return this;
  }

  /** The calls place the backup in the feed. */
  public Judge backup(Backup backup, Calls calls) {
    new BackupCheck(
            tenant, events, replay, new Windows(calls.writes(), replay), midWrite(calls), findings)
        .backup(backup);
    return this;
  }

  /** However often its file was sent, an import has one event for each row, and no other. */
  public Judge imported(Set<Tagging.Key> rows) {
    List<Tagging.Key> written =
        events.stream().map(Event::tagging).filter(Objects::nonNull).map(Tagging::key).toList();
    if (written.size() != rows.size() || !Set.copyOf(written).equals(rows)) {
      findings.add(
          Promise.IMPORTS_APPLIED_ONCE,
          "%s: %d rows made %d events, on %d taggings",
          tenant,
          rows.size(),
          written.size(),
          Set.copyOf(written).size());
    }
    return this;
  }

  public Judge wrongClock(WrongClock trial) {
    if (trial.tookPart() || !trial.found().equals(trial.expected())) {
      findings.add(Promise.A_WRONG_CLOCK_DOES_NO_HARM, "%s: %s", tenant, trial);
    }
    return this;
  }

  /** No event is as old as the retention, so only a wrong clock could trim one. */
  public Judge untrimmed() {
    if (events.isEmpty() || events.get(0).sequence() != 1) {
      findings.add(Promise.A_WRONG_CLOCK_DOES_NO_HARM, "%s: its log was trimmed", tenant);
    }
    return this;
  }

  /** A job must have left exactly these taggings. */
  public Judge result(Set<Tagging.Key> expected) {
    Set<Tagging.Key> left =
        replay.finalState().stream().map(Tagging::key).collect(Collectors.toSet());
    if (!left.equals(expected)) {
      findings.add(
          Promise.JOBS_FINISHED,
          "%s: its job left %d taggings, which are not the %d expected",
          tenant,
          left.size(),
          expected.size());
    }
    return this;
  }

  /** Whether the write is in the feed. */
  public boolean landed(Write write) {
    return !replay.eventsOf(write).isEmpty();
  }

  /** The events that another event of the same write follows. */
  private Set<Long> midWrite(Calls calls) {
    return calls.writes().stream()
        .map(replay::eventsOf)
        .flatMap(events -> events.stream().limit(Math.max(0, events.size() - 1)))
        .map(Event::sequence)
        .collect(Collectors.toSet());
  }
}
