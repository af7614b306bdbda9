package dev.tagyard.dynamodb;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import dev.tagyard.port.RecordCodec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A head as it is stored, and the actions that move it. Every transaction of a commit rewrites it.
 *
 * @param journal the journal of the last commit, or empty if that was one transaction
 * @param stepsLeft how many of the journal's steps are still to be applied
 * @param written the keys of the last transaction's other items, packed
 * @param isFormatOne whether the tenant must be migrated before it is used
 */
record HeadItem(
    Head head, String journal, long stepsLeft, AttributeValue written, boolean isFormatOne) {
  static final HeadItem NONE =
      new HeadItem(Head.EMPTY, "", 0, ActionCodec.ofKeys(List.of()), false);

  // These two differ from format 1's names, so that a format-1 node cannot read or change them.
  private static final String VERSION = "commit";
  private static final String CLAIM = "claimant";

  private static final String JOURNAL = "journal";
  private static final String STEPS_LEFT = "stepsLeft";
  private static final String WRITTEN = "written";

  static HeadItem of(Optional<Item> stored) {
    if (stored.isEmpty()) {
      return NONE;
    }
    Item item = stored.get();
    boolean isFormatOne = !item.has(VERSION);
    Head head =
        isFormatOne
            ? FormatOne.headIn(item)
            : RecordCodec.decodeHead(
                item.text(VERSION),
                item.text(Layout.VALUE),
                item.has(CLAIM) ? item.text(CLAIM) : null);
    return new HeadItem(
        head, item.text(JOURNAL), item.number(STEPS_LEFT), item.value(WRITTEN), isFormatOne);
  }

  /** The item for a head that has no journal, and is alone in its transaction. */
  static Item itemOf(TenantId tenant, Head head) {
    Item item =
        written(tenant, List.of())
            .with(VERSION, head.version())
            .with(Layout.VALUE, RecordCodec.encodeHead(head))
            .with(JOURNAL, "")
            .with(STEPS_LEFT, 0);
    String claim = head.claim();
    return claim == null ? item : item.with(CLAIM, claim);
  }

  /** The head's key, and the attribute that lists the other items of its transaction. */
  static Item written(TenantId tenant, List<Action> actions) {
    return Item.at(Layout.head(tenant)).with(WRITTEN, keysOf(actions));
  }

  /** The action that decides a commit, in the transaction that also makes {@code actions}. */
  static Action replace(Commit commit, String journal, long steps, List<Action> actions) {
    Item item =
        itemOf(commit.tenant(), commit.next().withClaim(null))
            .with(JOURNAL, journal)
            .with(STEPS_LEFT, steps)
            .with(WRITTEN, keysOf(actions));
    return Action.put(item).onlyIf(isAt(commit.base()));
  }

  /** The action that lets one step of a journal be applied, once. */
  static Action advance(TenantId tenant, String journal, long stepsLeft, List<Action> actions) {
    return Action.of(Action.Kind.SET, written(tenant, actions).with(STEPS_LEFT, stepsLeft - 1))
        .onlyIf(Condition.is(JOURNAL, journal).and(Condition.is(STEPS_LEFT, stepsLeft)));
  }

  static Action swapClaim(TenantId tenant, @Nullable String expected, @Nullable String next) {
    Item item = Item.at(Layout.head(tenant)).with(CLAIM, requireNonNullElse(next, ""));
    Condition claimed = expected == null ? Condition.absent(CLAIM) : Condition.is(CLAIM, expected);
    return Action.of(next == null ? Action.Kind.REMOVE : Action.Kind.SET, item)
        .onlyIf(Condition.present(VERSION).and(claimed));
  }

  static Condition hasVersion(String version) {
    return Condition.is(VERSION, version);
  }

  /** Whether no commit, journal step or migration step lies between the two. A claim is none. */
  boolean isFromSameTransactionAs(HeadItem other) {
    return head.version().equals(other.head.version())
        && stepsLeft == other.stepsLeft
        && written.equals(other.written);
  }

  boolean isUnfinished() {
    return stepsLeft > 0;
  }

  private static Condition isAt(Head base) {
    if (base.isEmpty()) {
      return Condition.NO_ITEM;
    }
    String claim = base.claim();
    Condition unclaimed = Condition.absent(CLAIM);
    return hasVersion(base.version())
        .and(Condition.is(STEPS_LEFT, 0))
        .and(claim == null ? unclaimed : unclaimed.or(Condition.is(CLAIM, claim)));
  }

  private static AttributeValue keysOf(List<Action> actions) {
    return ActionCodec.ofKeys(actions.stream().map(Action::key).toList());
  }
}
