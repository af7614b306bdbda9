package dev.tagyard.client;

import dev.tagyard.api.json.Fields;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.tagging.BatchResult;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins the replies to a batch and to its repeats, keeping what is known of each item. */
final class BatchReplies implements ReplyReader<List<BatchResult>> {
  private final Function<Fields, List<BatchResult>> reader;
  private List<BatchResult> known = List.of();

  BatchReplies(Function<Fields, List<BatchResult>> reader) {
    this.reader = reader;
  }

  @Override
  public List<BatchResult> read(HttpResponse<String> reply, boolean inDoubt) {
    List<BatchResult> latest = reader.apply(Fields.stored("the reply", reply.body()));
    known =
        IntStream.range(0, latest.size())
            .mapToObj(i -> join(known.isEmpty() ? null : known.get(i), latest.get(i), inDoubt))
            .toList();
    return known;
  }

  @Override
  public boolean isFinal(List<BatchResult> results) {
    return results.stream().allMatch(BatchReplies::isDecided);
  }

  private static BatchResult join(
      @Nullable BatchResult earlier, BatchResult latest, boolean inDoubt) {
    if (earlier != null && isDecided(earlier)) {
      return earlier;
    }
    Refusal refusal = latest.refusal();
    Refusal before = earlier == null ? null : earlier.refusal();
    boolean mayBeWritten = inDoubt || (before != null && Failures.isInDoubt(before));
    return refusal != null && !isDecided(latest) && mayBeWritten
        ? new BatchResult(latest.operation(), latest.entity(), Failures.afterDoubt(refusal))
        : latest;
  }

  private static boolean isDecided(BatchResult result) {
    Refusal refusal = result.refusal();
    return refusal == null || !refusal.code().isTransient();
  }
}
