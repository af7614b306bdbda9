package dev.tagyard.engine.internal.query.scan;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Bound;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Walks the members of a source. It leaps to the first position that no scan rules out, and reads
 * only when the scans that could decide it have nothing left in memory.
 */
public final class Merge {
  static final int KEYS_IN_MEMORY = 16_000;
  private static final int LARGEST_BLOCK = 2_000;
  private static final int READS_AT_ONCE = 16;

  private final Axis axis;
  private final Source root;
  private final Effort effort;
  private final List<ScanSource> scans;
  private final int largestBlock;
  private Bound at;

  /**
   * Starts at {@code from}, or at the start if that is null.
   *
   * @param root must take each of its members from a scan or a list of whole members
   */
  public Merge(Axis axis, Source root, @Nullable Bound from, Effort effort) {
    this.axis = axis;
    this.root = root;
    this.effort = effort;
    this.scans = root.scans().distinct().toList();
    this.largestBlock = Math.min(LARGEST_BLOCK, KEYS_IN_MEMORY / Math.max(1, scans.size()));
    this.at = requireNonNullElse(from, Axis.START);
  }

  /**
   * The next {@code wanted} members; fewer at the end, or once the budget is spent. It always gets
   * further than it was, so that a walk ends whatever the budget.
   */
  CompletableFuture<List<List<String>>> next(int wanted) {
    Bound start = at;
    List<List<String>> found = new ArrayList<>();
    return Futures.until(
            () -> {
              List<ScanSource> starved = advance(found, wanted);
              boolean canPause = !at.equals(start) && isAtMember();
              return starved.isEmpty() || (canPause && effort.isSpent())
                  ? completedFuture(true)
                  : feed(starved, wanted).thenApply(fed -> false);
            })
        .thenApply(done -> found);
  }

  /** Where it would go on from, or null at the end. */
  @Nullable Bound position() {
    return at.equals(Axis.END) ? null : at;
  }

  Effort effort() {
    return effort;
  }

  /** Goes as far as it can without reading, and returns the scans that hold it up, if any do. */
  private List<ScanSource> advance(List<List<String>> found, int wanted) {
    while (found.size() < wanted && !at.equals(Axis.END)) {
      Bound next = root.seek(at);
      if (!next.equals(at)) {
        at = next;
        continue;
      }
      List<ScanSource> starved = starved();
      if (!starved.isEmpty()) {
        return starved;
      }
      if (root.holds(at)) {
        found.add(at.parts());
      }
      at = new Bound(at.parts(), false);
    }
    return List.of();
  }

  private List<ScanSource> starved() {
    List<ScanSource> starved = new ArrayList<>();
    for (ScanSource scan : scans) {
      if (scan.isStarved(at) && starved.size() < READS_AT_ONCE) {
        starved.add(scan);
      }
    }
    return starved;
  }

  private CompletableFuture<Void> feed(List<ScanSource> starved, int wanted) {
    int largest = effort.isSpent() ? largestBlock : (int) Math.min(largestBlock, effort.left());
    return CompletableFuture.allOf(
        starved.stream()
            .map(scan -> effort.scan(scan.nextBlock(at, wanted, largest)).thenAccept(scan::accept))
            .toArray(CompletableFuture<?>[]::new));
  }

  private boolean isAtMember() {
    return at.parts().size() == axis.parts().size();
  }
}
