package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.DEAL;
import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.scheduled;
import static dev.tagyard.contract.port.Samples.shifted;
import static dev.tagyard.contract.port.Samples.tagging;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Tagging;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Taggings, and the scan keys that follow them. */
public interface TaggingRecordContract extends TenantContract {
  @Test
  default void aTaggingComesBackEqualAtTheEarliestAndLatestTimes(TestTenant tenant) {
    var widest =
        new Tagging(
            tagging(DEAL, 2, "bob").key(),
            Status.ACTIVE,
            Instant.EPOCH,
            new Schedule(Instant.EPOCH, Times.MAX, OnEnd.KEEP),
            JsonText.of("{\"score\":0.50}"));

    tenant.draft().put(tagging(DEAL, 1, "ann")).put(widest).commit();

    tenant.assertStored();
  }

  @Test
  default void onlyTheTaggingsAskedForAreFound(TestTenant tenant) {
    Tagging anns = tagging(DEAL, 1, "ann");
    Tagging bobs = tagging(deal("7"), 2, "bob");
    tenant.draft().put(anns).put(bobs).put(tagging(DEAL, 1, "bob")).commit();

    var asked = Set.of(anns.key(), bobs.key(), tagging(DEAL, 2, "ann").key());
    assertThat(tenant.repository().taggings(tenant.id(), asked).join())
        .containsExactlyInAnyOrder(anns, bobs);
  }

  /** Its whole schedule is long past, so a store that looked at a clock would disagree. */
  @Test
  default void aTaggingHasTheStatusThatWasCommittedWhateverTheTime(TestTenant tenant) {
    for (Status status : Status.values()) {
      tenant.draft().put(scheduled(DEAL, 1, "ann").withStatus(status)).commit();

      tenant.assertStored();
    }
  }

  @Test
  default void aTaggingsKeysMoveWithItsTimes(TestTenant tenant) {
    Tagging tagging = scheduled(DEAL, 1, "ann");
    tenant.draft().put(tagging).commit();

    tenant.draft().put(shifted(tagging, 5)).commit();
    tenant.assertStored();

    tenant.draft().put(tagging(DEAL, 1, "ann")).commit();
    tenant.assertStored();
  }

  @Test
  default void aDeletedTaggingTakesOnlyItsOwnKeys(TestTenant tenant) {
    Tagging gone = scheduled(DEAL, 1, "ann");
    tenant.draft().put(gone).put(scheduled(DEAL, 1, "bob")).put(scheduled(DEAL, 2, "ann")).commit();

    tenant.draft().delete(gone).commit();

    tenant.assertStored();
  }
}
