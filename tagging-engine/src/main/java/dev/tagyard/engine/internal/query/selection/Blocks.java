package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.engine.internal.support.async.Loops;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Reads a range to its end, where the work on each block may itself have to wait. */
public final class Blocks {
  private Blocks() {}

  /**
   * Hands {@code visitor} one block of {@link Range#limit} keys at a time. The last may be empty.
   */
  public static CompletableFuture<Void> forEach(
      Range range,
      Function<Range, CompletableFuture<List<ScanKey>>> reader,
      Function<List<ScanKey>, CompletableFuture<Void>> visitor) {
    return Loops.iterate(
            Optional.of(range),
            Optional::isEmpty,
            rest ->
                reader
                    .apply(rest.orElseThrow())
                    .thenCompose(keys -> visitor.apply(keys).thenApply(done -> after(range, keys))))
        .thenAccept(end -> {});
  }

  private static Optional<Range> after(Range range, List<ScanKey> keys) {
    return keys.size() < range.limit()
        ? Optional.empty()
        : Optional.of(range.after(keys.get(keys.size() - 1)));
  }
}
