package dev.tagyard.bench.part;

import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.rig.StoreKind;

/** What a tagging costs the store, with its event and its history. */
final class StoredBytes {
  private StoredBytes() {}

  static void measure(Run run) {
    StoreKind store = run.rig().kind();
    run.goals()
        .judge(
            "bytes a tagging with its event and history, on " + store.label(),
            run.rig().corpus().bytesPerTagging(),
            Goal.atMost(store == StoreKind.SQLITE ? 500 : 700));
  }
}
