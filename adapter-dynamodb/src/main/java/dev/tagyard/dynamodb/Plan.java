package dev.tagyard.dynamodb;

import dev.tagyard.domain.Text;
import dev.tagyard.port.StoreException;
import java.util.ArrayList;
import java.util.List;

/**
 * A commit's writes, cut into transactions.
 *
 * @param first those that go with the head, which is all of them if they fit
 * @param steps the rest, each small enough to be stored as one item of a journal
 */
record Plan(List<Write> first, List<List<Write>> steps) {
  /** DynamoDB's 400 KB, less room for a step's key and for what deflating can add. */
  static final int STEP_BYTES = 405_000;

  /** Beside the head, a journalled transaction checks or deletes one item of its journal. */
  private static final int STEP_WRITES = Table.TRANSACTION_ACTIONS - 2;

  /**
   * Cuts the writes in their order.
   *
   * @throws StoreException if an item is too large, which after the head had moved would leave a
   *     journal that nobody could finish
   */
  static Plan of(List<Write> writes) {
    writes.forEach(Plan::requireStorable);
    if (fitting(writes, Table.TRANSACTION_ACTIONS - 1, Table.TRANSACTION_BYTES) == writes.size()) {
      return new Plan(writes, List.of());
    }
    int first = fitting(writes, STEP_WRITES, Table.TRANSACTION_BYTES - STEP_BYTES);
    List<List<Write>> steps = new ArrayList<>();
    for (int start = first; start < writes.size(); ) {
      int end = start + fitting(writes.subList(start, writes.size()), STEP_WRITES, STEP_BYTES);
      steps.add(writes.subList(start, end));
      start = end;
    }
    return new Plan(writes.subList(0, first), steps);
  }

  /** The step to apply when the head says that {@code stepsLeft} are left. */
  List<Write> step(long stepsLeft) {
    return steps.get(steps.size() - Math.toIntExact(stepsLeft));
  }

  private static int fitting(List<Write> writes, int maxWrites, int maxBytes) {
    int count = 0;
    for (int bytes = 0; count < Math.min(maxWrites, writes.size()); count++) {
      bytes += Packing.boundOf(writes.get(count));
      if (bytes > maxBytes) {
        break;
      }
    }
    return count;
  }

  private static void requireStorable(Write write) {
    if (Packing.boundOf(write) > STEP_BYTES) {
      throw new StoreException(
          "an item of %s has %d bytes, which is too near DynamoDB's limit of 400 KB"
              .formatted(Text.quote(write.key().partition()), write.bytes()));
    }
  }
}
