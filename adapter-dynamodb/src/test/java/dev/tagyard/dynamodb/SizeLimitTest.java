package dev.tagyard.dynamodb;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.dynamodb.internal.ItemSize;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The largest legal values, against DynamoDB's limits. The sandbox fails on any breach. */
class SizeLimitTest {
  private final Random random = new Random(1);

  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);
  private final TestTenant tenant = new TestTenant(sandbox.open(), TenantId.of("t".repeat(64)));

  @Test
  void theLongestNamesIdsAndTaggersFitInKeys() {
    var entity = EntityRef.of("e".repeat(64), "😀".repeat(EntityRef.MAX_ID_BYTES / 4));
    Tagging tagging = Samples.scheduled(entity, 1, "😀".repeat(Tagger.MAX_BYTES / 4));

    tenant
        .draft()
        .put(Samples.tag(1, "n".repeat(512), "a".repeat(512)))
        .put(tagging)
        .put(new Document("k".repeat(32), "d".repeat(256), "v1", "{}"))
        .commit();

    tenant.assertStored();
    for (StoreKey key : StoreKey.allOf(tagging)) {
      var prefix = key.parts().subList(0, key.keyspace().partitionParts()).toArray(String[]::new);
      tenant.assertScan(Range.of(key.keyspace(), prefix).after(key));
    }
  }

  @Test
  void theLargestEntityFitsInAnItemAndInAJournal() {
    Map<TagId, Tally> tallies = new HashMap<>();
    IntStream.range(0, 5_000).forEach(i -> tallies.put(Samples.tagId(i), new Tally(0, 99_999)));
    Set<String> rules =
        IntStream.range(0, 2 * Limits.RULES_PER_TENANT)
            .mapToObj(
                i ->
                    "system/%s:+%s displaced %d %s"
                        .formatted(noise(64), Samples.tagId(i), i, "2030-01-01T00:00:00.123Z"))
            .collect(toSet());
    var state = JsonText.of(noise(Limits.STATE_BYTES));
    Draft draft = tenant.draft();
    IntStream.range(0, 40).forEach(i -> draft.put(Samples.tag(i, "ahead-of-the-entity-" + i)));
    IntStream.range(0, 100).forEach(i -> draft.put(Samples.summary(Samples.deal("d" + i), "{}")));

    draft.put(new EntitySummary(Samples.DEAL, tallies, state, rules, null, Samples.NOON, "e"));
    draft.commit();

    tenant.assertStored();
  }

  @Test
  void aFewItemsThatExceedFourMegabytesAreJournalledEvenIfTheyDoNotDeflate() {
    Draft draft = tenant.draft();
    for (int i = 0; i < 36; i++) {
      draft.put(new Document(Samples.KIND, "d" + i, "v1", noise(128 * 1024)));
    }

    draft.commit();
    tenant.assertStored();

    tenant.erase();
    tenant.assertStored();
  }

  @Test
  void theItemsThatACommitDeletesCountTowardsItsTransactionsSize() {
    Draft draft = tenant.draft();
    IntStream.range(0, 36)
        .forEach(i -> draft.delete(new Document(Samples.KIND, "d" + i, "v1", noise(128 * 1024))));
    Commit commit = draft.build();

    assertThat(CommitPlan.of(CommitActions.of(commit, commit.writes())).steps()).isNotEmpty();
  }

  @Test
  void anItemThatCannotBeStoredFailsItsCommitBeforeAnyWrite() {
    Commit commit = tenant.draft().events(150).event("deal:42", noise(410 * 1024)).build();

    assertThat(tenant.repository().commit(commit).join()).isEqualTo(CommitOutcome.UNAVAILABLE);

    assertThat(sandbox.items()).map(Item::key).containsExactly(Layout.FORMAT);
  }

  @Test
  void anItemIsItsNamesAndValuesAndIsChargedInWholeUnits() {
    Item item = Item.at(new ItemKey("é", "b")).with("n", 12_300).with("text", "x".repeat(1_010));

    assertThat(item.bytes()).isEqualTo((2 + 2) + (2 + 1) + (1 + 3) + (4 + 1_010));
    assertThat(IntStream.of(0, 1_024, 1_025).map(ItemSize::writeUnits)).containsExactly(1, 1, 2);
    assertThat(IntStream.of(0, 4_096, 4_097).map(ItemSize::readUnits)).containsExactly(1, 1, 2);
  }

  private String noise(int length) {
    var text = new StringBuilder();
    random.ints(length, '!', '~').forEach(text::appendCodePoint);
    return text.toString();
  }
}
