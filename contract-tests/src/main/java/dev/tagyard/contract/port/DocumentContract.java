package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.KIND;
import static dev.tagyard.contract.port.Samples.document;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Documents, in commits and by their own compare-and-set. */
public interface DocumentContract extends TenantContract {
  @Test
  default void aCommitCreatesReplacesAndDeletesADocument(TestTenant tenant) {
    tenant.draft().put(document("a", "v1")).commit();
    assertThat(find(tenant, "a")).contains(document("a", "v1"));

    tenant.draft().put(document("a", "v2")).commit();
    assertThat(find(tenant, "a")).contains(document("a", "v2"));

    tenant.draft().delete(document("a", "v2")).commit();
    assertThat(find(tenant, "a")).isEmpty();
    tenant.assertStored();
  }

  @Test
  default void aSwapCreatesReplacesAndDeletesADocumentOutsideTheHead(TestTenant tenant) {
    tenant.draft().commit();
    Commit decidedBefore = tenant.draft().build();

    assertThat(tenant.swap(null, document("a", "v1"))).isTrue();
    assertThat(tenant.swap(document("a", "v1"), document("a", "v2"))).isTrue();
    assertThat(find(tenant, "a")).contains(document("a", "v2"));
    tenant.assertStored();
    assertThat(tenant.swap(document("a", "v2"), null)).isTrue();
    assertThat(find(tenant, "a")).isEmpty();
    tenant.assertStored();

    tenant.commit(decidedBefore);
  }

  @Test
  default void aSwapNeedsNoHeadAndMakesNone(TestTenant tenant) {
    assertThat(tenant.swap(null, document("a", "v1"))).isTrue();

    assertThat(find(tenant, "a")).contains(document("a", "v1"));
    assertThat(tenant.head()).isEqualTo(Head.EMPTY);
  }

  @Test
  default void aSwapFromAnotherVersionChangesNothing(TestTenant tenant) {
    tenant.draft().put(document("a", "v2")).commit();

    assertThat(tenant.swap(null, document("a", "v3"))).isFalse();
    assertThat(tenant.swap(document("a", "v1"), document("a", "v3"))).isFalse();
    assertThat(tenant.swap(document("a", "v1"), null)).isFalse();
    assertThat(tenant.swap(document("absent", "v2"), document("absent", "v3"))).isFalse();
    assertThat(tenant.swap(document("absent", "v2"), null)).isFalse();
    tenant.assertStored();
  }

  @Test
  default void commitsAndSwapsWriteTheSameDocuments(TestTenant tenant) {
    tenant.draft().put(document("a", "v1")).commit();

    assertThat(tenant.swap(document("a", "v1"), document("a", "v2"))).isTrue();
    tenant.draft().put(document("a", "v3")).commit();

    assertThat(find(tenant, "a")).contains(document("a", "v3"));
  }

  @Test
  default void documentsArePagedByIdWithinTheirKind(TestTenant tenant) {
    Draft draft = tenant.draft();
    Stream.of("😀", "b", "～", "B", "b c").forEach(id -> draft.put(document(id, "v1")));
    Stream.of("jo", "job-lease", "jobs")
        .forEach(kind -> draft.put(new Document(kind, "b", kind, "{}")));
    draft.commit();

    assertThat(page(tenant, null, 2)).containsExactly("B", "b");
    assertThat(page(tenant, "b", 2)).containsExactly("b c", "～");
    assertThat(page(tenant, "c", 5)).containsExactly("～", "😀");
    assertThat(page(tenant, "😀", 5)).isEmpty();
    assertThat(find(tenant, "b")).contains(document("b", "v1"));
    tenant.assertStored();
  }

  private static Optional<Document> find(TestTenant tenant, String id) {
    return tenant.repository().document(tenant.id(), KIND, id).join();
  }

  private static Stream<String> page(TestTenant tenant, @Nullable String afterId, int limit) {
    return tenant.repository().documents(tenant.id(), KIND, afterId, limit).join().stream()
        .map(Document::id);
  }
}
