package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The log, and trimming it. */
public interface LogContract extends TenantContract {
  @Test
  default void eventsAreReadInOrderFromAnyPosition(TestTenant tenant) {
    List<Envelope> events = new ArrayList<>(tenant.draft().events(9).commit().events());
    tenant.draft().commit();
    events.addAll(tenant.draft().events(3).commit().events());

    for (int after : List.of(0, 4, 9, 11, 12)) {
      assertThat(tenant.eventsAfter(after)).isEqualTo(events.subList(after, 12));
    }
    assertThat(tenant.read(99, 10)).isEqualTo(new LogPage(0, List.of()));
  }

  @Test
  default void everyEventOfALargeCommitIsFoundByItsPosition(TestTenant tenant) {
    int count = 2 * EventBlock.MAX_EVENTS + 1;
    List<Envelope> events = tenant.draft().events(count).commit().events();

    for (int after : List.of(0, 1, EventBlock.MAX_EVENTS - 1, EventBlock.MAX_EVENTS, count - 1)) {
      assertThat(tenant.read(after, 1).events()).containsExactly(events.get(after));
    }
    tenant.trim(EventBlock.MAX_EVENTS + 1);
    tenant.assertStored();
  }

  @Test
  default void aPageHasAtMostItsLimitAndStartsAtTheNextEvent(TestTenant tenant) {
    List<Envelope> events = tenant.draft().events(6).commit().events();

    List<Envelope> page = tenant.read(1, 3).events();

    assertThat(page).hasSizeBetween(1, 3).isEqualTo(events.subList(1, 1 + page.size()));
    assertThat(tenant.read(4, 1).events()).containsExactly(events.get(4));
  }

  @Test
  default void trimmingRaisesTheFloorAndLeavesAllElse(TestTenant tenant) {
    List<Envelope> events = tenant.draft().oneOfEach(1).events(4).commit().events();
    tenant.swapClaim(null, "mine");

    tenant.trim(3);

    assertThat(tenant.read(0, 1)).isEqualTo(new LogPage(3, List.of(events.get(3))));
    assertThat(tenant.read(4, 1)).isEqualTo(new LogPage(3, List.of(events.get(4))));
    tenant.assertStored();
  }

  @Test
  default void theFloorNeverFalls(TestTenant tenant) {
    tenant.draft().events(12).commit();
    Commit decidedBefore = tenant.draft().events(1).build();
    tenant.trim(10);

    tenant.trim(9);
    tenant.trim(0);
    tenant.commit(decidedBefore);

    assertThat(tenant.read(0, 1).floor()).isEqualTo(10);
    tenant.assertStored();
  }

  @Test
  default void aLogThatWasTrimmedToNothingKeepsItsFloorAndGrowsAgain(TestTenant tenant) {
    tenant.draft().events(2).commit();

    tenant.trim(2);
    assertThat(tenant.read(0, 10)).isEqualTo(new LogPage(2, List.of()));

    List<Envelope> more = tenant.draft().events(1).commit().events();
    assertThat(tenant.read(0, 10)).isEqualTo(new LogPage(2, more));
  }

  /** The sequence has more digits than a Lua number prints. */
  @Test
  default void aRestoreRaisesTheSequenceAndTrimsUpToIt(TestTenant tenant) {
    long floor = 123_456_789_012_345L;
    var raised =
        new Head("raised", floor, Samples.NOON, null, 0, "", "", Head.Phase.RESTORING, null);
    tenant.commit(new Commit(tenant.id(), Head.EMPTY, raised, Changes.NONE, List.of()));
    tenant.trim(floor);

    List<Envelope> events = tenant.draft().events(1).commit().events();

    assertThat(tenant.read(0, 10)).isEqualTo(new LogPage(floor, events));
    tenant.assertStored();
  }
}
