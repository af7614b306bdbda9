package dev.tagyard.dynamodb;

import dev.tagyard.domain.TenantId;
import dev.tagyard.dynamodb.FormatOne.Conversion;
import dev.tagyard.dynamodb.FormatOne.Stage;
import dev.tagyard.port.Head;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Takes one tenant from format 1 to format 2. It blocks.
 *
 * <p>It fences the head, finishes the last commit, converts the records page by page, and converts
 * the head last. Each transaction also counts itself in the head, on the condition that no other
 * has since, and records where to resume. So a node that is slow cannot write over newer data.
 */
final class TenantMigration {
  private static final String TRANSACTIONS = "migrationTransactions";
  private static final String STAGE = "migrationStage";
  private static final String RESUME_AT = "migrationResumeAt";

  /** The actions that fit beside the head, so that full pages make full transactions. */
  private static final int PAGE = Table.TRANSACTION_ACTIONS - 1;

  private static final long WATCH_MILLIS = 500;
  private static final int MAX_FAILURES = 5;

  private final Table table;
  private final Journals journals;
  private final KeyspaceRegistry keyspaces;
  private final TenantId tenant;
  private final FormatOne formatOne;
  private final LongConsumer progress;

  /** The count that this node last read from the head, or wrote to it. */
  private long transactions;

  TenantMigration(
      Table table,
      Journals journals,
      KeyspaceRegistry keyspaces,
      TenantId tenant,
      LongConsumer progress) {
    this.table = table;
    this.journals = journals;
    this.keyspaces = keyspaces;
    this.tenant = tenant;
    this.formatOne = new FormatOne(table, tenant);
    this.progress = progress;
  }

  /** Returns once the tenant has no format-1 head, whichever node converted it. */
  void run() {
    boolean lost = false;
    int failures = 0;
    while (true) {
      Optional<Item> stored = Futures.await(table.get(Layout.head(tenant)));
      HeadItem head = HeadItem.of(stored);
      if (!head.isFormatOne()) {
        return;
      }
      Item item = stored.orElseThrow();
      long seen = item.has(TRANSACTIONS) ? item.number(TRANSACTIONS) : 0;
      boolean overtaken = lost && seen != transactions;
      transactions = seen;
      if (!item.has(FormatOne.FENCED_VERSION)) {
        Futures.await(table.transact(List.of(formatOne.fence())));
      } else if (head.isUnfinished()) {
        Futures.await(journals.finish(tenant, head));
      } else if (overtaken) {
        // Racing another node would only cancel its transactions, so wait while it makes progress.
        failures = 0;
        progress.accept(0);
        Futures.await(Futures.pause(WATCH_MILLIS));
      } else if (failures++ == MAX_FAILURES) {
        throw table.error(
            "does not take the migration of tenant '%s'; start again".formatted(tenant));
      } else {
        Futures.await(new TransactionWatch(table).awaitLanded(tenant, head));
        lost = !resume(item, head.head());
        failures = transactions == seen ? failures : 0;
      }
    }
  }

  /** Goes on from where the head says. False if a transaction was not surely applied. */
  private boolean resume(Item stored, Head head) {
    Stage first = stored.has(STAGE) ? Stage.valueOf(stored.text(STAGE)) : Stage.TAGS;
    String resumeAt = stored.has(STAGE) ? stored.text(RESUME_AT) : "";
    for (Stage stage : EnumSet.range(first, Stage.JOURNALS)) {
      if (!convert(head, stage, stage == first ? resumeAt : "")) {
        return false;
      }
    }
    return send(head, Action.put(HeadItem.itemOf(tenant, head)), List.of());
  }

  /**
   * Converts a stage, from a sort key or, if that is empty, from the start. Every transaction
   * records the start of its own page, which is safe to convert again.
   */
  private boolean convert(Head head, Stage stage, String resumeAt) {
    String partition = formatOne.partitionOf(stage);
    ItemRange all = ItemRange.of(partition, PAGE + 1);
    for (String start = resumeAt; ; ) {
      List<Item> found =
          Futures.await(
              table.query(start.isEmpty() ? all : all.from(new ItemKey(partition, start))));
      List<Conversion> conversions =
          formatOne.convert(stage, found.subList(0, Math.min(PAGE, found.size())));
      Futures.await(
          keyspaces.register(
              conversions.stream()
                  .flatMap(each -> each.writes().stream())
                  .map(write -> write.key().keyspace())));
      List<Action> left = conversions.stream().flatMap(each -> each.actions(tenant)).toList();
      while (!left.isEmpty()) {
        List<Action> actions =
            left.subList(0, CommitPlan.fitting(left, PAGE, Table.TRANSACTION_BYTES));
        Item position =
            HeadItem.written(tenant, actions)
                .with(TRANSACTIONS, transactions + 1)
                .with(STAGE, stage.name())
                .with(RESUME_AT, start);
        if (!send(head, Action.of(Action.Kind.SET, position), actions)) {
          return false;
        }
        left = left.subList(actions.size(), left.size());
      }
      progress.accept(conversions.size());
      if (found.size() <= PAGE) {
        return true;
      }
      start = found.get(PAGE).key().sort();
    }
  }

  /** False unless the transaction was surely applied; the head will tell. */
  private boolean send(Head head, Action onHead, List<Action> others) {
    Condition unchanged =
        Condition.is(FormatOne.FENCED_VERSION, head.version())
            .and(
                transactions == 0
                    ? Condition.absent(TRANSACTIONS)
                    : Condition.is(TRANSACTIONS, transactions));
    List<Action> actions = new ArrayList<>(others);
    actions.add(onHead.onlyIf(unchanged));
    boolean applied = Futures.await(table.tryTransact(actions));
    transactions += applied ? 1 : 0;
    return applied;
  }
}
