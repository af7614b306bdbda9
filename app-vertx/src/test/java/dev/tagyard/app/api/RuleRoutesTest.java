package dev.tagyard.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RuleRoutesTest {
  @AutoClose static final TestServer server = TestServer.start("systemTags: [{name: heavy}]");
  private final Api api = server.newTenant();

  @Test
  void aRuleFollowsTheStateOfOldAndNewEntitiesAndSparesPeoplesTags() {
    api.put("entities/car/old/state", "{km: 200000}").expect(200);
    api.finish(api.put("rules/worn", "{when: 'state.km > 150000', apply: 'worn'}"));
    assertThat(api.tagsOf("car/old")).containsExactly("worn");

    assertThat(api.put("entities/car/new/state", "{km: 150000.5}").texts("/tags", "/name"))
        .containsExactly("worn");
    api.apply("car/new", "worn");
    api.patch("entities/car/old/state", "{km: 1}").has("{tags: []}");
    api.finish(api.delete("rules/worn"));
    assertThat(api.get("taggings?tag=worn").each("/tagger")).containsExactly("anonymous");
    api.get("rules/worn").refused(404, "not-found");
  }

  @Test
  void anExpirySetsOffARule() {
    api.finish(
        api.put("rules/lapse", "{on: {lost: 'trial', cause: ['schedule']}, apply: 'lapsed'}"));
    api.post("entities/user/1/tags", "{tags: ['trial'], activeFor: 'P14D'}").expect(200);

    server.clock().advance(Duration.ofDays(14));
    assertThat(api.tagsOf("user/1")).containsExactly("lapsed");
  }

  @Test
  void rulesArePagedByNameAndWhatIsReadCanBeSaved() {
    api.finish(api.put("rules/b", "{on: {changed: 'x'}, remove: 'a'}"));
    api.finish(api.put("rules/a", "{when: 'true', apply: 'a', activeFor: 'P1D'}"));

    Answer first = api.get("rules?limit=1");
    assertThat(first.each("/name")).containsExactly("a");
    assertThat(api.get("rules?limit=1&cursor=" + first.text("/next")).each("/name"))
        .containsExactly("b");
    api.get("rules?cursor=junk").refused(400, "invalid-cursor");
    api.finish(api.put("rules/b", api.get("rules/b").expect(200).body()));
  }

  @Test
  void aBadConditionIsRefusedWithItsPositionAndPreviewedWithItsError() {
    assertThat(
            api.put("rules/bad", "{when: 'state.km >', apply: 'a'}")
                .refused(422, "invalid-rule")
                .json()
                .has("position"))
        .isTrue();

    api.post("rule-previews", "{when: 'state.km > 1', state: {km: 2}}")
        .has("{matches: true, error: null}");
    assertThat(
            api.post("rule-previews", "{when: 'state.km > 1', state: {}}")
                .has("{matches: false, failure: null}")
                .text("/error"))
        .contains("km");
    api.post("rule-previews", "{when: 'state.km > 1', state: {km: 'far'}}")
        .has("{matches: false, failure: 'type-mismatch'}");
  }

  @Test
  void aSystemRuleRunsInEveryTenant() {
    api.finish(api.put("/v1/system/rules/weigh", "{when: 'state.kg > 100', apply: 'heavy'}"));
    api.put("entities/box/1/state", "{kg: 101}").expect(200);

    assertThat(api.get("taggings?tag=heavy").each("/tagger")).containsExactly("rule:system/weigh");
    assertThat(api.get("/v1/system/rules").each("/name")).containsExactly("weigh");
    api.get("/v1/system/rules/weigh").has("{apply: 'heavy', revert: true}");
    api.finish(api.delete("/v1/system/rules/weigh"));
    assertThat(api.tagsOf("box/1")).isEmpty();
  }
}
