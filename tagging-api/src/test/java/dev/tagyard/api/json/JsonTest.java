package dev.tagyard.api.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.time.Period;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @Test
  void aNumberThatCouldNotBeReadBackOnceRespelledIsRefused() {
    for (String number : List.of("12345e2147483647", "1E+2147483648", "1".repeat(999) + "e5")) {
      JsonText given = JsonText.of("{\"a\":" + number + "}");
      assertThatThrownBy(() -> Json.OBJECTS.canonical("metadata", given))
          .isInstanceOf(Refusal.class)
          .hasMessageStartingWith("metadata");
    }
  }

  @Test
  void theLargestExponentThatEveryJdkReadsIsKept() {
    assertThat(Json.OBJECTS.canonical("metadata", JsonText.of("{\"a\":15e2147483646}")))
        .isEqualTo(JsonText.of("{\"a\":1.5E+2147483647}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{",
        "{'a':1}",
        "{\"a\":1,}",
        "{\"a\":NaN}",
        "{\"a\":+1}",
        "{\"a\":01}",
        "{\"a\":[1}",
        "{/**/}",
        "{}{}",
        "{} x",
        "{\"a\":1,\"a\":2}",
        "{\"a\":\"\\q\"}",
        "{\"a\":\"\n\"}",
        "{\"a\":1e99999999999}"
      })
  void saysWhereTextIsNotJsonWithoutNamingTheParser(String text) {
    assertThatThrownBy(() -> Json.object("the body", text))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("the body is not valid JSON at line ")
        .message()
        .doesNotContain("Feature", "Source", "java", "Exception", "`");
  }

  @Test
  void refusesWhatIsNotAnObjectInUtf8() {
    assertThatThrownBy(() -> Json.object("state", " "))
        .hasMessage("state must be a JSON object, and is empty");
    assertThatThrownBy(() -> Json.object("state", "[]"))
        .hasMessage("state must be a JSON object, and is a list");
    assertThatThrownBy(() -> Json.object("state", "{\"é\":1}".getBytes(ISO_8859_1)))
        .hasMessageContaining("not UTF-8");
    assertThat(Json.object("state", "\uFEFF{\"é\":1}".getBytes(UTF_8)).has("é")).isTrue();
  }

  @Test
  void anObjectAtTheLimitOfNestingCanBeReadBackFromInsideARecord() {
    String deepest = "{\"a\":".repeat(Limits.JSON_DEPTH) + "1" + "}".repeat(Limits.JSON_DEPTH);
    String wrapped = "{\"state\":" + deepest + "}";

    assertThat(canonical(deepest)).isEqualTo(deepest);
    assertThat(Fields.stored("line", wrapped).required("state", Shape.JSON).text())
        .isEqualTo(deepest);
    assertThatThrownBy(() -> Json.object("the body", wrapped))
        .hasMessageContaining("limit of 32 levels");
  }

  @Test
  void spellsAnObjectOneWayAndKeepsItsValues() {
    assertThat(
            canonical(
                "{ \"🙂\": 1, \"\\uFFFD\": [{\"b\": 10.50, \"a\": null}], \"n\": 12345678901234567890.000000000000000001, \"z\": \"\\u0000\" }"))
        .isEqualTo(
            "{\"n\":12345678901234567890.000000000000000001,\"z\":\"\\u0000\",\"\uFFFD\":[{\"a\":null,\"b\":10.50}],\"🙂\":1}");
    assertThatThrownBy(() -> canonical("{\"a\":\"\\ud800\"}"))
        .hasMessageContaining("lone surrogate");
  }

  @Test
  void mergesAPatchAndNamesTheFieldsThatItChanged() {
    var before =
        JsonText.of(
            "{\"gone\":1,\"inner\":{\"a\":1,\"b\":2},\"list\":[1],\"same\":1,\"text\":\"x\"}");

    JsonText after =
        Json.OBJECTS.merge(
            before,
            JsonText.of(
                "{\"gone\":null,\"inner\":{\"a\":null},\"list\":[null],\"same\":1,\"text\":{\"a\":null}}"));

    assertThat(after.text())
        .isEqualTo("{\"inner\":{\"b\":2},\"list\":[null],\"same\":1,\"text\":{}}");
    assertThat(Json.OBJECTS.changedFields(before, after))
        .containsExactly("gone", "inner", "list", "text");
  }

  @Test
  void namesAFieldByItsWholePath() {
    Fields inner =
        Fields.of(Json.object("the body", "{\"on\":{\"tags\":[\"a\",1],\"n\":3000000000}}"))
            .required("on", Shape.OBJECT);

    assertThatThrownBy(() -> inner.required("tags", Shape.TEXTS))
        .hasMessage("on.tags[1] must be text, and is an integer");
    assertThatThrownBy(() -> inner.required("n", Shape.INT))
        .hasMessageContaining("on.n '3000000000' is out of range");
    assertThatThrownBy(() -> inner.only("tags")).hasMessage("there is no field 'on.n'; use: tags");
  }

  @Test
  void readsBackEachKindOfRule() {
    Stream.of(
            Rule.when("r", "state.a > 1", Action.apply("big").activateAfter(Period.ofDays(14)))
                .entityTypes(EntityTypes.of("deal")),
            Rule.on(
                    "r",
                    Trigger.lost("hot", Cause.SCHEDULE),
                    Action.apply("warm").onEnd(OnEnd.KEEP))
                .revert(true),
            Rule.on("r", Trigger.changed("stage"), Action.remove("stale")).onlyIf("true"))
        .forEach(rule -> assertThat(RuleJson.read("r", RuleJson.text(rule))).isEqualTo(rule));
  }

  @Test
  void readsBackATaggingChange() {
    var tag =
        new TagBrief(
            new TagId("tag_01HV16H8QQHFTCKEM812V5DVD2"), TagName.of("Hot Lead"), "Hot Lead", null);
    Instant now = Instant.parse("2022-05-01T00:00:00.120Z");
    var tagging =
        new Tagging(
            new TaggingKey(EntityRef.of("deal", "a:\"b\""), tag.id(), Tagger.ofRule("r")),
            Status.ACTIVE,
            now,
            new Schedule(null, now.plusSeconds(1), OnEnd.KEEP),
            JsonText.of("{\"a\":1.0}"));
    var change =
        new Fact.TaggingChanged(
            EventType.TAGGING_APPLIED,
            tagging,
            tag,
            Cause.TAG_DELETED,
            Effect.GAINED,
            new Tagging(
                tagging.key(),
                Status.ENDED,
                Instant.EPOCH,
                new Schedule(null, now, OnEnd.KEEP),
                JsonText.of("{\"b\":2}")));

    String type = change.type().text();
    String data = EventJson.data(new Event("evt_1", now, Actor.SCHEDULE, change, null, null));

    assertThat(EventJson.taggingChange(type, data)).isEqualTo(change);
    assertThat(EventJson.tagsOf(type, data)).containsExactly(tag);
  }

  private static String canonical(String text) {
    return Json.OBJECTS.canonical("state", JsonText.of(text)).text();
  }
}
