package dev.tagyard.engine.internal.write;

import dev.tagyard.port.Commit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** The parts of the engine that hear of this node's commits. None may block or throw. */
public final class CommitListeners {
  private final List<Consumer<CommitBuilder>> before = new CopyOnWriteArrayList<>();
  private final List<Consumer<Commit>> after = new CopyOnWriteArrayList<>();
  private final LongAdder commits = new LongAdder();
  private final LongAdder conflicts = new LongAdder();

  CommitListeners() {}

  /** Shows each batch that is about to be committed to a hook, which may only mark chores. */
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

  void beforeCommit(CommitBuilder batch) {
    before.forEach(hook -> hook.accept(batch));
  }

  void committed(Commit commit) {
    commits.increment();
    after.forEach(listener -> listener.accept(commit));
  }

  void conflicted() {
    conflicts.increment();
  }
}
