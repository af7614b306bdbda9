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
 * Iterates over the members of a source. It seeks to the first position that no scan rules out, and
 * reads from the store only when a scan that it needs has no buffered keys left.
 */
public final class LeapfrogMerge {
  static final int KEYS_IN_MEMORY = 16_000;
  private static final int LARGEST_BLOCK = 2_000;
  private static final int READS_AT_ONCE = 16;

  private final KeyOrder keyOrder;
  private final Source root;
  private final StoreReader reader;
  private final List<ScanSource> scans;
  private final int largestBlock;
  private Bound at;

  /**
   * Starts at {@code from}, or at the start if that is null.
   *
   * @param root must take each of its members from a scan or a list of whole members
   */
  public LeapfrogMerge(KeyOrder keyOrder, Source root, @Nullable Bound from, StoreReader reader) {
    this.keyOrder = keyOrder;
    this.root = root;
    this.reader = reader;
    this.scans = root.scans().distinct().toList();
    this.largestBlock = Math.min(LARGEST_BLOCK, KEYS_IN_MEMORY / Math.max(1, scans.size()));
    this.at = requireNonNullElse(from, KeyOrder.START);
  }

  /**
   * The next {@code wanted} members; fewer at the end, or once the budget is spent. It always makes
   * progress, so paging terminates however small the budget is.
   */
  CompletableFuture<List<List<String>>> next(int wanted) {
    Bound start = at;
    List<List<String>> found = new ArrayList<>();
    return Futures.until(
            () -> {
              List<ScanSource> needingRead = advance(found, wanted);
              boolean canPause = !at.equals(start) && isAtMember();
              return needingRead.isEmpty() || (canPause && reader.isSpent())
                  ? completedFuture(true)
                  : readBlocks(needingRead, wanted).thenApply(done -> false);
            })
        .thenApply(done -> found);
  }

  /** The position to resume from, or null at the end. */
  @Nullable Bound position() {
    return at.equals(KeyOrder.END) ? null : at;
  }

  StoreReader reader() {
    return reader;
  }

  /** Advances as far as the buffered keys allow, and returns the scans that must be read next. */
  private List<ScanSource> advance(List<List<String>> found, int wanted) {
    while (found.size() < wanted && !at.equals(KeyOrder.END)) {
      Bound next = root.seek(at);
      if (!next.equals(at)) {
        at = next;
        continue;
      }
      List<ScanSource> needingRead = needingRead();
      if (!needingRead.isEmpty()) {
        return needingRead;
      }
      if (root.holds(at)) {
        found.add(at.parts());
      }
      at = new Bound(at.parts(), false);
    }
    return List.of();
  }

  private List<ScanSource> needingRead() {
    List<ScanSource> needingRead = new ArrayList<>();
    for (ScanSource scan : scans) {
      if (scan.needsRead(at) && needingRead.size() < READS_AT_ONCE) {
        needingRead.add(scan);
      }
    }
    return needingRead;
  }

  private CompletableFuture<Void> readBlocks(List<ScanSource> needingRead, int wanted) {
    int largest = reader.isSpent() ? largestBlock : (int) Math.min(largestBlock, reader.left());
    return CompletableFuture.allOf(
        needingRead.stream()
            .map(scan -> reader.scan(scan.nextBlock(at, wanted, largest)).thenAccept(scan::accept))
            .toArray(CompletableFuture<?>[]::new));
  }

  private boolean isAtMember() {
    return at.parts().size() == keyOrder.parts().size();
  }
}
