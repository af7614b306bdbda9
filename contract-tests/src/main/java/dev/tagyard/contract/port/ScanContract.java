package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Neighbourhood.boundsAt;
import static dev.tagyard.contract.port.Neighbourhood.rangesAround;
import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Every scan, with every prefix, bound and order. */
public interface ScanContract extends TenantContract {
  @Test
  default void everyScanListsThePrefixsKeysInEitherOrder(TestTenant tenant) {
    for (StoreKey centre : Neighbourhood.settle(tenant)) {
      for (Range range : rangesAround(centre)) {
        tenant.assertScan(range);
        tenant.assertScan(range.order(Order.DESC).limit(3));
      }
    }
  }

  @Test
  default void aBoundIsComparedWithAsManyPartsAsItHas(TestTenant tenant) {
    var orders = new Random(1);
    for (StoreKey centre : Neighbourhood.settle(tenant)) {
      for (Range whole : rangesAround(centre)) {
        for (List<String> parts : boundsAt(centre, whole)) {
          Range range = whole.order(orders.nextBoolean() ? Order.ASC : Order.DESC);
          tenant.assertScan(range.low(new Bound(parts, true)));
          tenant.assertScan(range.low(new Bound(parts, false)));
          tenant.assertScan(range.high(new Bound(parts, true)));
          tenant.assertScan(range.high(new Bound(parts, false)));
        }
      }
    }
  }

  @Test
  default void bothBoundsHoldAtOnceWhateverTheirLengths(TestTenant tenant) {
    for (StoreKey centre : Neighbourhood.settle(tenant)) {
      Range range = rangesAround(centre).get(0);
      List<List<String>> bounds = boundsAt(centre, range);
      var shortest = new Bound(bounds.get(0), true);
      List<String> longest = bounds.get(bounds.size() - 1);

      tenant.assertScan(range.low(shortest).high(new Bound(longest, false)));
      tenant.assertScan(range.low(new Bound(longest, false)).high(shortest).order(Order.DESC));
      tenant.assertScan(range.low(new Bound(longest, true)).high(new Bound(longest, true)));
    }
  }

  @Test
  default void pagesFollowEachOtherWithNoGapOrRepeat(TestTenant tenant) {
    for (StoreKey centre : Neighbourhood.settle(tenant)) {
      for (Order order : Order.values()) {
        Range range = rangesAround(centre).get(0).order(order).limit(6);
        List<StoreKey> walked = new ArrayList<>(tenant.scan(range));
        for (int pages = 1; walked.size() == pages * range.limit(); pages++) {
          walked.addAll(tenant.scan(range.after(walked.get(walked.size() - 1))));
          assertThat(walked).doesNotHaveDuplicates();
        }

        assertThat(walked).contains(centre).isEqualTo(tenant.scan(range.limit(1_000)));
      }
    }
  }

  @Test
  default void aBoundNeedNotBeAStoredKey(TestTenant tenant) {
    tenant.draft().put(summary(deal("b"), "{}")).put(summary(deal("d"), "{}")).commit();
    Range deals = Range.of(Keyspace.ENTITIES, "deal");

    assertThat(tenant.scan(deals.low(Bound.excluding("c"))))
        .map(StoreKey::entity)
        .containsExactly(deal("d"));
    assertThat(tenant.scan(deals.high(Bound.including("c"))))
        .map(StoreKey::entity)
        .containsExactly(deal("b"));
    tenant.assertScan(deals.low(Bound.including("")));
    tenant.assertScan(
        deals.high(Bound.excluding("b" + Character.toString(Character.MAX_CODE_POINT))));
    tenant.assertScan(Range.of(Keyspace.ENTITIES, "dea"));
  }

  @Test
  default void aRangeWhoseBoundsCrossIsEmpty(TestTenant tenant) {
    tenant.draft().put(summary(deal("b"), "{}")).commit();

    for (Order order : Order.values()) {
      Range deals = Range.of(Keyspace.ENTITIES, "deal").order(order);
      assertThat(tenant.scan(deals.low(Bound.including("c")).high(Bound.including("a")))).isEmpty();
      assertThat(tenant.scan(deals.low(Bound.excluding("b")).high(Bound.including("b")))).isEmpty();
      assertThat(tenant.scan(deals.low(Bound.including("b")).high(Bound.excluding("b")))).isEmpty();
      assertThat(tenant.scan(deals.low(Bound.excluding("b")).high(Bound.excluding("b")))).isEmpty();
    }
  }

  @Test
  default void theLimitCountsOnlyKeysThatAreInTheScan(TestTenant tenant) {
    Draft draft = tenant.draft().put(Samples.tagging(deal("z"), 1, "ann"));
    for (String id : List.of("a", "b", "c")) {
      draft.put(Samples.scheduled(deal(id), 1, "ann").withStatus(Status.PENDING));
    }
    draft.commit();

    for (Range range :
        List.of(
            Range.of(Keyspace.TAGGED_ENTITIES),
            Range.of(Keyspace.BY_TAGGER),
            Range.of(Keyspace.ENTITIES_OF_TAG, Samples.tagId(1).value()))) {
      assertThat(tenant.scan(range.limit(1))).map(StoreKey::entity).containsExactly(deal("z"));
    }
  }
}
