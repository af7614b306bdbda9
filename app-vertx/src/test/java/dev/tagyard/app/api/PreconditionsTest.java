package dev.tagyard.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PreconditionsTest {
  private static final String RULE = "{when: 'state.n > 1', apply: 'big'}";

  @AutoClose static final TestServer server = TestServer.start("systemTags: [{name: heavy}]");

  private final Api api = server.newTenant();

  @Test
  void aRuleIsCreatedOnlyIfThereIsNoneAndReplacedOnlyIfThereIsOne() {
    api.with("If-Match", "*").put("rules/r", RULE).refused(412, "precondition-failed", "not exist");
    api.finish(api.with("If-None-Match", "*").put("rules/r", RULE));

    api.with("If-None-Match", "*")
        .put("rules/r", RULE)
        .refused(412, "precondition-failed", "exists");
    api.with("If-None-Match", "\"a\"").put("rules/r", RULE).refused(400, "invalid-request");
    api.finish(api.with("If-Match", "*").put("rules/r", RULE));
  }

  @Test
  void aRuleThatHasChangedIsNeitherReplacedNorDeletedAndCreatesNoTag() {
    api.finish(api.put("rules/r", RULE));
    Api stale = ifUnchanged("rules/r");
    api.finish(stale.put("rules/r", "{when: 'state.n > 2', apply: 'big'}"));

    stale.put("rules/r", "{when: 'true', apply: 'other'}").refused(412, "precondition-failed");
    stale.delete("rules/r").refused(412, "precondition-failed");

    api.get("tags/other").refused(404, "not-found");
    api.finish(ifUnchanged("rules/r").delete("rules/r"));
  }

  @Test
  void thePolicyHasAnETagBeforeItIsFirstSet() {
    Api stale = ifUnchanged("policy");

    String next = stale.put("policy", "{maxTags: 5}").expect(200).header("ETag");

    stale.put("policy", "{maxTags: 6}").refused(412, "precondition-failed");
    assertThat(api.get("policy").has("{maxTags: 5}").header("ETag")).isEqualTo(next);
  }

  @Test
  void aTagsETagFollowsItsFieldsAndNotItsCounts() {
    api.apply("deal/1", "hot");
    Api stale = ifUnchanged("tags/hot");
    api.apply("deal/2", "hot");

    String next = stale.patch("tags/hot", "{description: 'null'}").expect(200).header("ETag");

    stale.patch("tags/hot", "{label: 'Hot'}").refused(412, "precondition-failed");
    assertThat(api.get("tags/hot").header("ETag")).isEqualTo(next);
  }

  @Test
  void theSystemsTagsAndRulesTakePreconditionsToo() {
    api.finish(api.put("/v1/system/rules/r", "{on: {changed: 'kg'}, apply: 'heavy'}"));
    Api tag = ifUnchanged("/v1/system/tags/heavy");
    Api rule = ifUnchanged("/v1/system/rules/r");

    tag.patch("/v1/system/tags/heavy", "{label: 'Heavy!'}").expect(200);
    api.finish(rule.put("/v1/system/rules/r", "{on: {changed: 'lb'}, apply: 'heavy'}"));

    tag.patch("/v1/system/tags/heavy", "{label: 'x'}").refused(412, "precondition-failed");
    rule.delete("/v1/system/rules/r").refused(412, "precondition-failed");
  }

  private Api ifUnchanged(String path) {
    return api.with("If-Match", api.get(path).expect(200).header("ETag"));
  }
}
