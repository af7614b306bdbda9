package dev.tagyard.dynamodb;

import dev.tagyard.port.StoreFormat;
import java.util.List;

/**
 * Brings a table to the newest format, and records that.
 *
 * @param steps the first takes a new table to format 1, the second takes format 1 to 2, and so on
 */
record Migrations(List<Step> steps) {
  /** One for each format up to {@link StoreFormat#CURRENT}. Neither needs to rewrite an item. */
  static final Migrations ALL = new Migrations(List.of(table -> {}, table -> {}));

  static final String VERSION = "version";

  /**
   * One change of format. No transaction spans it, so it must be safe to run again after a crash,
   * and on several nodes at once. It may block.
   */
  @FunctionalInterface
  interface Step {
    void apply(Table table);
  }

  /** Runs the steps that the table lacks. Messages start with {@code store}. It blocks. */
  void run(Table table, String store) {
    int found = format(table);
    for (; found < steps.size(); found = format(table)) {
      steps.get(found).apply(table);
      Write record =
          Write.put(Item.at(Layout.FORMAT).with(VERSION, found + 1L))
              .onlyIf(Condition.NO_ITEM.or(Condition.below(VERSION, found + 1L)));
      Futures.await(table.transact(List.of(record)));
    }
    if (found > steps.size()) {
      StoreFormat.requireReadable(found, store);
    }
  }

  private static int format(Table table) {
    return Futures.await(table.get(Layout.FORMAT))
        .map(item -> Math.toIntExact(item.number(VERSION)))
        .orElse(0);
  }
}
