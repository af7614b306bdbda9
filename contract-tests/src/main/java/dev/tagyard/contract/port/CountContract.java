package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.DEAL;
import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.scheduled;
import static dev.tagyard.contract.port.Samples.tag;
import static dev.tagyard.contract.port.Samples.tagId;
import static dev.tagyard.contract.port.Samples.tagging;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.schedule.Status;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** How much of each tag is active. */
public interface CountContract extends TenantContract {
  @Test
  default void countsFollowEveryCommit(TestTenant tenant) {
    tenant.draft().put(tag(1, "hot")).put(tagging(DEAL, 1, "ann")).commit();
    tenant.draft().put(tagging(DEAL, 1, "bob")).put(tagging(deal("7"), 1, "ann")).commit();
    assertThat(tenant.counts(tagId(1))).isEqualTo(Map.of(tagId(1), new TagCounts(2, 3)));

    tenant.draft().delete(tagging(DEAL, 1, "ann")).commit();
    assertThat(tenant.counts(tagId(1))).isEqualTo(Map.of(tagId(1), new TagCounts(2, 2)));
  }

  @Test
  default void aTagThatTheTenantDoesNotStoreIsCountedToo(TestTenant tenant) {
    tenant.draft().put(tagging(DEAL, 1, "ann")).put(tagging(DEAL, 2, "ann")).commit();

    assertThat(tenant.counts(tagId(2))).isEqualTo(Map.of(tagId(2), new TagCounts(1, 1)));
    assertThat(tenant.repository().tags(tenant.id(), Set.of(tagId(2))).join()).isEmpty();
  }

  @Test
  default void tagsWhoseCountsAreZeroAreLeftOut(TestTenant tenant) {
    tenant
        .draft()
        .put(tag(1, "unused"))
        .put(tagging(DEAL, 2, "ann"))
        .put(scheduled(DEAL, 3, "ann").withStatus(Status.PENDING))
        .commit();
    tenant.draft().delete(tagging(DEAL, 2, "ann")).commit();

    assertThat(tenant.counts(tagId(1), tagId(2), tagId(3), tagId(4))).isEmpty();
  }

  @Test
  default void rewritingOrDeletingATagLeavesItsCounts(TestTenant tenant) {
    var counts = Map.of(tagId(1), new TagCounts(1, 1));
    tenant.draft().put(tag(1, "hot")).put(tagging(DEAL, 1, "ann")).commit();

    tenant.draft().put(tag(1, "renamed")).commit();
    assertThat(tenant.counts(tagId(1))).isEqualTo(counts);

    tenant.draft().delete(tag(1, "renamed")).commit();
    assertThat(tenant.counts(tagId(1))).isEqualTo(counts);
  }
}
