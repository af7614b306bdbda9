package dev.tagyard.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TenantRoutesTest {
  @AutoClose
  static final TestServer server =
      TestServer.start("policy: {maxTagsPerEntity: 2}\nsystemTags: [{name: shared}]");

  private final Api api = server.newTenant();

  @Test
  void aPolicyTakesWhatItLeavesOutFromTheConfiguration() {
    api.get("policy").has("{customTags: 'open', maxTagsPerEntity: 2}");
    api.post("entities/doc/1/tags", "{tags: ['a', 'b', 'c']}").refused(422, "limit-exceeded");

    api.put("policy", "{customTags: 'declared', maxTagsPerEntity: 9}").has("{maxTagsPerEntity: 9}");
    api.post("entities/doc/1/tags", "{tags: ['a']}").refused(422, "unknown-tag");

    api.put("policy", "{customTags: 'none'}").has("{maxTagsPerEntity: 2}");
    api.post("entities/doc/1/tags", "{tags: ['a']}").refused(422, "custom-tags-disabled");
    api.apply("doc/1", "shared");
  }

  @Test
  void jobsAreListedNewestFirstWithWhoRequestedThem() {
    api.apply("doc/1", "a");
    api.finish(api.delete("tags/a"));
    api.delete("taggers/nobody").expect(202);

    assertThat(api.get("jobs").each("/kind")).containsExactly("remove-tagger", "delete-tag");
    Answer first = api.get("jobs?status=done&status=failed&limit=1");
    assertThat(first.each("/actor")).containsExactly("anonymous");
    assertThat(
            api.get("jobs?status=done&status=failed&cursor=" + first.text("/next")).each("/kind"))
        .containsExactly("delete-tag");
    api.get("jobs?status=running").has("{items: []}");
    api.get("jobs?status=late").refused(400, "invalid-request");
    assertThat(api.get("events?types=tag.deleted").each("/requestedby"))
        .containsExactly("anonymous");
  }

  @Test
  void nothingCrossesTenants() {
    api.apply("doc/1", "secret", "doomed");
    String job = api.delete("tags/doomed").expect(202).text("/id");
    Api other = server.newTenant();

    assertThat(other.tagsOf("doc/1")).isEmpty();
    assertThat(other.find("q=secret")).isEmpty();
    other.get("tags?kind=custom").has("{items: []}");
    other.get("events").has("{items: []}");
    other.get("jobs/" + job).refused(404, "not-found");
    other.get("/v1/system/jobs/" + job).refused(404, "not-found");
  }

  @Test
  void anErasedTenantLeavesTheListAndReadsAsEmpty() {
    api.apply("doc/1", "a");
    assertThat(api.get("/v1/tenants").each("/id")).contains(api.tenant());

    Answer erasure = api.delete("/v1/tenants/" + api.tenant());
    assertThat(erasure.header("Location")).startsWith("/v1/system/jobs/job_");
    api.finish(erasure);
    assertThat(api.get("/v1/system/jobs").each("/id")).contains(erasure.text("/id"));

    assertThat(api.get("/v1/tenants").each("/id")).doesNotContain(api.tenant());
    assertThat(api.tagsOf("doc/1")).isEmpty();
  }
}
