package dev.tagyard.engine.internal.write;

import dev.tagyard.port.Commit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;

/** Hooks on this node's commits. None may block or throw. */
public final class CommitListeners {
  private final List<Consumer<CommitBuilder>> before = new CopyOnWriteArrayList<>();
  private final List<Consumer<Commit>> after = new CopyOnWriteArrayList<>();
  private final Function<Commit, CompletableFuture<Void>> updateCaches;
  private final LongAdder commits = new LongAdder();
  private final LongAdder conflicts = new LongAdder();

  /** Callers get their replies once {@code updateCaches} has completed for their commit. */
  CommitListeners(Function<Commit, CompletableFuture<Void>> updateCaches) {
    this.updateCaches = updateCaches;
  }

  /** Adds a hook that sees each commit before it is sent, and may only add hints. */
  public void onBeforeCommit(Consumer<CommitBuilder> hook) {
    before.add(hook);
  }

  public void onCommit(Consumer<Commit> listener) {
    after.add(listener);
  }

  public long commits() {
    return commits.sum();
  }

  public long conflicts() {
    return conflicts.sum();
  }

  void beforeCommit(CommitBuilder builder) {
    before.forEach(hook -> hook.accept(builder));
  }

  CompletableFuture<Void> committed(Commit commit) {
    commits.increment();
    after.forEach(listener -> listener.accept(commit));
    return updateCaches.apply(commit);
  }

  void conflicted() {
    conflicts.increment();
  }
}
