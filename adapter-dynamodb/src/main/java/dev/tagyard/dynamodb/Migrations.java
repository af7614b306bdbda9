package dev.tagyard.dynamodb;

import dev.tagyard.port.StoreFormat;
import java.util.List;

/**
 * Brings a table to the newest format, and records that. A new table gets the newest directly.
 *
 * @param steps the first takes format 1 to 2, the second format 2 to 3, and so on
 */
record Migrations(List<Runnable> steps) {
  /** The newest format that any item may be in. A release refuses one that it does not know. */
  static final String VERSION = "version";

  /** Present until the step that leads to {@link #VERSION} has finished. */
  private static final String MIGRATING = "migrating";

  /**
   * One step for each format after the first, up to {@link StoreFormat#CURRENT}. No transaction
   * spans a step, so it must be safe to run again after a crash, and on several nodes at once.
   */
  static Migrations all(FormatOneMigration fromFormatOne) {
    return new Migrations(List.of(fromFormatOne::migrateTable));
  }

  /** Runs the steps that the table lacks. Messages start with {@code store}. It blocks. */
  void run(Table table, String store) {
    int newest = steps.size() + 1;
    while (true) {
      Item stored = Futures.await(table.get(Layout.FORMAT)).orElse(null);
      int found = stored == null ? 0 : Math.toIntExact(stored.number(VERSION));
      Action next;
      if (stored == null) {
        next = Action.put(format(newest)).onlyIf(Condition.NO_ITEM);
      } else if (found > newest) {
        StoreFormat.requireReadable(found, store);
        return;
      } else if (stored.has(MIGRATING)) {
        steps.get(found - 2).run();
        next = Action.put(format(found)).onlyIf(Condition.is(VERSION, found));
      } else if (found < newest) {
        // Recorded first, so that an older release does not start on a half-migrated table.
        next =
            Action.put(format(found + 1).with(MIGRATING, found))
                .onlyIf(Condition.is(VERSION, found));
      } else {
        return;
      }
      Futures.await(table.transact(List.of(next)));
    }
  }

  private static Item format(int version) {
    return Item.at(Layout.FORMAT).with(VERSION, version);
  }
}
