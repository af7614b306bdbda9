package dev.tagyard.dynamodb;

import dev.tagyard.domain.Text;
import dev.tagyard.port.StoreException;
import java.util.ArrayList;
import java.util.List;

/**
 * A commit's actions, cut into transactions.
 *
 * @param first those that go with the head, which is all of them if they fit
 * @param steps the rest, each small enough to be stored as one item of a journal
 */
record CommitPlan(List<Action> first, List<List<Action>> steps) {
  /** DynamoDB's 400 KB, less room for a step's key and for what deflating can add. */
  static final int STEP_BYTES = 405_000;

  /** Beside the head, a journalled transaction checks or deletes one item of its journal. */
  private static final int STEP_ACTIONS = Table.TRANSACTION_ACTIONS - 2;

  /**
   * Cuts the actions in their order.
   *
   * @throws StoreException if an item is too large, which after the head had moved would leave a
   *     journal that nobody could finish
   */
  static CommitPlan of(List<Action> actions) {
    actions.forEach(CommitPlan::requireStorable);
    if (fitting(actions, Table.TRANSACTION_ACTIONS - 1, Table.TRANSACTION_BYTES)
        == actions.size()) {
      return new CommitPlan(actions, List.of());
    }
    int first = fitting(actions, STEP_ACTIONS, Table.TRANSACTION_BYTES - STEP_BYTES);
    List<List<Action>> steps = new ArrayList<>();
    for (int start = first; start < actions.size(); ) {
      int end = start + fitting(actions.subList(start, actions.size()), STEP_ACTIONS, STEP_BYTES);
      steps.add(actions.subList(start, end));
      start = end;
    }
    return new CommitPlan(actions.subList(0, first), steps);
  }

  /** The step to apply when the head says that {@code stepsLeft} are left. */
  List<Action> step(long stepsLeft) {
    return steps.get(steps.size() - Math.toIntExact(stepsLeft));
  }

  /** How many of the first actions are within both limits. */
  static int fitting(List<Action> actions, int maxActions, int maxBytes) {
    int count = 0;
    for (int bytes = 0; count < Math.min(maxActions, actions.size()); count++) {
      bytes += ActionCodec.boundOf(actions.get(count));
      if (bytes > maxBytes) {
        break;
      }
    }
    return count;
  }

  private static void requireStorable(Action action) {
    if (ActionCodec.boundOf(action) > STEP_BYTES) {
      throw new StoreException(
          "an item of %s has %d bytes, which is too near DynamoDB's limit of 400 KB"
              .formatted(Text.quote(action.key().partition()), action.bytes()));
    }
  }
}
