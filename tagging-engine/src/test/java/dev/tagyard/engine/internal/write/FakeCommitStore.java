package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One tenant's head and log, in a store that loses and holds commits when a test says so. */
final class FakeCommitStore implements CommitStore {
  static final TenantId ACME = TenantId.of("acme");
  static final Head FIRST = head("first", 0);

  final List<String> calls = new ArrayList<>();
  final List<Envelope> log = new ArrayList<>();
  Head head = FIRST;
  int commitsToLose;
  int answersToLose;

  /** While it is not done, commits wait for it before they reach the store. */
  CompletableFuture<Void> gate = completedFuture(null);

  void otherNodeCommits() {
    apply(commitOn(head, "other-" + (head.sequence() + 1)));
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return completedFuture(head);
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    calls.add("swapClaim");
    if (Objects.equals(head.claim(), expected)) {
      head = head.withClaim(next);
    }
    return completedFuture(head);
  }

  @Override
  public CompletableFuture<Void> markDue(BackgroundTask task, TenantId tenant, Instant at) {
    calls.add("markDue");
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    calls.add("commit");
    return gate.thenCompose(unused -> receive(commit));
  }

  private CompletableFuture<CommitOutcome> receive(Commit commit) {
    if (commitsToLose-- > 0) {
      return completedFuture(CommitOutcome.UNKNOWN);
    }
    if (!head.equals(commit.base())) {
      return completedFuture(CommitOutcome.CONFLICT);
    }
    apply(commit);
    return completedFuture(answersToLose-- > 0 ? CommitOutcome.UNKNOWN : CommitOutcome.COMMITTED);
  }

  @Override
  public CompletableFuture<LogPage> peekLog(TenantId tenant, long after) {
    return completedFuture(new LogPage(0, log.stream().skip(after).limit(1).toList()));
  }

  private void apply(Commit commit) {
    head = commit.next();
    log.addAll(commit.events());
  }

  /** A commit of one event, whose id is the new version. */
  static Commit commitOn(Head base, String version) {
    long sequence = base.sequence() + 1;
    var event =
        new Envelope(sequence, version, "test", 1, Instant.EPOCH, Instant.EPOCH, "", "", "", "{}");
    return new Commit(ACME, base, head(version, sequence), Changes.NONE, List.of(event));
  }

  static Head head(String version, long sequence) {
    return new Head(version, sequence, Instant.EPOCH, null, 0, "", "", Head.Phase.OPEN, null);
  }
}
