package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.fullTag;
import static dev.tagyard.contract.port.Samples.tag;
import static dev.tagyard.contract.port.Samples.tagId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagStatus;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Tags, by id and by name. */
public interface TagRecordContract extends TenantContract {
  @Test
  default void aTagComesBackEqualWithEveryFieldOrNone(TestTenant tenant) {
    tenant.draft().put(tag(1, "plain")).put(fullTag(2, "full", "a", "b")).commit();
    tenant.assertStored();

    tenant
        .draft()
        .put(fullTag(1, "plain", "c"))
        .put(tag(2, "full").withStatus(TagStatus.DELETING, null))
        .commit();
    tenant.assertStored();
  }

  @Test
  default void onlyTheTagsAskedForAreFound(TestTenant tenant) {
    tenant.draft().put(tag(1, "hot")).put(tag(2, "cold")).commit();

    assertThat(tenant.repository().tags(tenant.id(), Set.of(tagId(1), tagId(3))).join())
        .containsExactly(tag(1, "hot"));
    assertThat(tenant.tagsNamed("cold", "ho", "hotter")).containsExactly(tag(2, "cold"));
  }

  @Test
  default void aTagIsFoundOnceByItsNameAndItsAliases(TestTenant tenant) {
    Tag hot = tag(1, "hot", "boiling", "warm");
    tenant.draft().put(hot).commit();

    assertThat(tenant.tagsNamed("warm")).containsExactly(hot);
    assertThat(tenant.tagsNamed("hot", "warm", "boiling")).containsExactly(hot);
  }

  @Test
  default void aNameAndAnAliasCanChangePlaces(TestTenant tenant) {
    tenant.draft().put(tag(1, "hot", "warm", "dropped")).commit();

    tenant.draft().put(tag(1, "warm", "hot")).commit();

    assertThat(tenant.tagsNamed("dropped")).isEmpty();
    assertThat(tenant.tagsNamed("hot")).containsExactly(tag(1, "warm", "hot"));
    tenant.assertStored();
  }

  @Test
  default void twoTagsCanTradeNamesInOneCommit(TestTenant tenant) {
    tenant.draft().put(tag(1, "hot")).put(tag(2, "cold")).commit();

    tenant.draft().put(tag(1, "cold")).put(tag(2, "hot")).commit();

    assertThat(tenant.tagsNamed("hot")).containsExactly(tag(2, "hot"));
    tenant.assertStored();
  }

  @Test
  default void aDeletedTagsNameCanPassToAnotherInTheSameCommit(TestTenant tenant) {
    Tag merged = tag(2, "warm", "tepid");
    tenant.draft().put(tag(1, "hot")).put(merged).commit();

    tenant.draft().put(tag(1, "hot", "warm")).delete(merged).commit();

    assertThat(tenant.tagsNamed("warm")).containsExactly(tag(1, "hot", "warm"));
    assertThat(tenant.tagsNamed("tepid")).isEmpty();
    tenant.assertStored();
  }
}
