package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.LINKS;
import static dev.tagyard.contract.port.Samples.NOTES;
import static dev.tagyard.contract.port.Samples.VISITS;
import static dev.tagyard.contract.port.Samples.tagId;
import static dev.tagyard.port.StoreKey.numberPart;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.SharedSandbox;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keyspaces that the adapter has never heard of, as the engine defines them. */
public interface KeyspaceContract extends TenantContract {
  @Test
  default void aCommitInsertsReplacesAndDeletesKeysOfEveryKind(TestTenant tenant) {
    StoreKey note = NOTES.key("a");
    StoreKey visit = VISITS.key("deal", "42", numberPart(1));
    StoreKey link = LINKS.key(tagId(1).value(), "a");

    tenant
        .draft()
        .write(Write.insert(note, "1"))
        .write(Write.insert(visit, "1"))
        .write(Write.insert(link, ""))
        .commit();
    tenant.assertStored();
    tenant
        .draft()
        .write(Write.put(note, "2"))
        .write(Write.put(visit, ""))
        .write(Write.put(link, ""))
        .commit();
    tenant.assertStored();
    for (int repeat = 0; repeat < 2; repeat++) {
      tenant
          .draft()
          .write(Write.delete(note))
          .write(Write.delete(visit))
          .write(Write.delete(link))
          .commit();
      tenant.assertStored();
    }
  }

  @Test
  default void keyspacesWithTheSameKeysAndSimilarNamesStayApart(TestTenant tenant) {
    Keyspace twin =
        Keyspace.orderedRecords(
            124, "test-visits-b", 2, Keyspace.Part.TYPE, Keyspace.Part.ID, Keyspace.Part.NUMBER);
    Draft draft = tenant.draft();
    for (int i = 1; i <= 2; i++) {
      draft
          .write(Write.put(VISITS.key("deal", "42", numberPart(i)), "visit"))
          .write(Write.put(twin.key("deal", "42", numberPart(i)), "twin"));
    }
    draft.commit();
    tenant.draft().write(Write.delete(twin.key("deal", "42", numberPart(1)))).commit();

    tenant.assertStored();
  }

  @Test
  default void numbersAndTagIdsSortAsTheirTextDoes(TestTenant tenant) {
    List<Long> numbers = List.of(0L, 1L, 127L, 128L, 255L, 256L, 1L << 32, 999_999_999_999_999L);
    Draft draft = tenant.draft();
    numbers.forEach(n -> draft.write(Write.put(VISITS.key("deal", "42", numberPart(n)), "v")));
    Stream.of("0", "7", "8", "A", "Z")
        .forEach(
            digit -> draft.write(Write.put(LINKS.key(TagId.PREFIX + digit.repeat(26), "a"), "")));
    draft.commit();

    for (Order order : Order.values()) {
      Range visits = Range.of(VISITS, "deal", "42").order(order);
      tenant.assertScan(visits);
      tenant.assertScan(visits.low(Bound.excluding(numberPart(255))).limit(2));
      tenant.assertScan(visits.high(Bound.including(numberPart(255))).limit(2));
      tenant.assertScan(
          Range.of(LINKS).order(order).low(Bound.excluding(TagId.PREFIX + "7".repeat(26))));
    }
  }

  @Test
  default void aValueComesBackAsTheSameText(TestTenant tenant) {
    List<String> values =
        List.of(
            "",
            " ",
            "\u001f\u0001\n\t\r",
            "\\x00 \"'",
            "é😀",
            "{\"a\": 1.0}",
            "v".repeat(300 * 1024));
    Draft draft = tenant.draft();
    values.forEach(value -> draft.write(Write.put(NOTES.key("n" + values.indexOf(value)), value)));
    draft.commit();

    tenant.assertStored();
  }

  @Test
  default void aSwapComparesTheWholeValueInAnyKeyspace(TestTenant tenant) {
    tenant.draft().commit();
    for (StoreKey key : List.of(NOTES.key("a"), VISITS.key("deal", "42", numberPart(1)))) {
      assertThat(tenant.swap(key, "", "one")).isFalse();
      assertThat(tenant.swap(key, null, "")).isTrue();
      assertThat(tenant.swap(key, null, "one")).isFalse();
      assertThat(tenant.swap(key, "", "one")).isTrue();
      assertThat(tenant.swap(key, "on", null)).isFalse();
      tenant.assertStored();
      assertThat(tenant.swap(key, "one", null)).isTrue();
      tenant.assertStored();
    }
  }

  @Test
  default void anotherNodePurgesKeyspacesThatItHasNeverSeen(
      TestTenant tenant, SharedSandbox shared) {
    Keyspace unseen = Keyspace.index(123, "test-unseen", 1, Keyspace.Part.TEXT, Keyspace.Part.TEXT);
    Keyspace swapped = Keyspace.records(122, "test-swapped", Keyspace.Part.TEXT);
    tenant
        .draft()
        .write(Write.put(unseen.key("a", "b"), ""))
        .write(Write.put(unseen.key("c", "d"), ""))
        .commit();
    tenant.swap(swapped.key("a"), null, "v");

    tenant.on(shared.secondNode()).erase();

    tenant.assertStored();
  }
}
