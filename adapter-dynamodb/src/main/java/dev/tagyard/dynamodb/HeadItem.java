package dev.tagyard.dynamodb;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import dev.tagyard.port.TextForm;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A head as it is stored, and the writes that move it. Every transaction of a commit rewrites it.
 *
 * @param journal the journal of the last commit, or empty if that was one transaction
 * @param stepsLeft how many of the journal's steps are still to be applied
 * @param written the other items of the last transaction, packed
 */
record HeadItem(Head head, String journal, long stepsLeft, AttributeValue written) {
  static final HeadItem NONE = new HeadItem(Head.EMPTY, "", 0, Packing.ofKeys(List.of()));

  private static final String VERSION = "version";
  private static final String CLAIM = "claim";
  private static final String JOURNAL = "journal";
  private static final String STEPS_LEFT = "stepsLeft";
  private static final String WRITTEN = "written";

  static HeadItem of(Optional<Item> stored) {
    return stored
        .map(
            item ->
                new HeadItem(
                    item.as(TextForm.HEAD),
                    item.text(JOURNAL),
                    item.number(STEPS_LEFT),
                    item.value(WRITTEN)))
        .orElse(NONE);
  }

  /** The write that decides a commit, in the transaction that also makes {@code writes}. */
  static Write replace(Commit commit, String journal, long steps, List<Write> writes) {
    Head next = commit.next().withClaim(null);
    Item item =
        Item.of(Layout.head(commit.tenant()), TextForm.HEAD, next)
            .with(JOURNAL, journal)
            .with(STEPS_LEFT, steps)
            .with(WRITTEN, keysOf(writes));
    return Write.put(item).onlyIf(standsAt(commit.base()));
  }

  /** The write that lets one step of a journal be applied, once. */
  static Write advance(TenantId tenant, String journal, long stepsLeft, List<Write> writes) {
    Item item =
        Item.at(Layout.head(tenant)).with(STEPS_LEFT, stepsLeft - 1).with(WRITTEN, keysOf(writes));
    return Write.of(Write.Kind.SET, item)
        .onlyIf(Condition.is(JOURNAL, journal).and(Condition.is(STEPS_LEFT, stepsLeft)));
  }

  static Write swapClaim(TenantId tenant, @Nullable String expected, @Nullable String next) {
    Item item = Item.at(Layout.head(tenant)).with(CLAIM, requireNonNullElse(next, ""));
    Condition claimed = expected == null ? Condition.absent(CLAIM) : Condition.is(CLAIM, expected);
    return Write.of(next == null ? Write.Kind.REMOVE : Write.Kind.SET, item)
        .onlyIf(Condition.ANY_ITEM.and(claimed));
  }

  static Condition hasVersion(String version) {
    return Condition.is(VERSION, version);
  }

  /** Whether no commit or step lies between the two. A claim is neither. */
  boolean isFromSameTransactionAs(HeadItem other) {
    return head.version().equals(other.head.version()) && stepsLeft == other.stepsLeft;
  }

  boolean isUnfinished() {
    return stepsLeft > 0;
  }

  private static Condition standsAt(Head base) {
    if (base.isEmpty()) {
      return Condition.NO_ITEM;
    }
    String claim = base.claim();
    Condition unclaimed = Condition.absent(CLAIM);
    return hasVersion(base.version())
        .and(Condition.is(STEPS_LEFT, 0))
        .and(claim == null ? unclaimed : unclaimed.or(Condition.is(CLAIM, claim)));
  }

  private static AttributeValue keysOf(List<Write> writes) {
    return Packing.ofKeys(writes.stream().map(Write::key).toList());
  }
}
