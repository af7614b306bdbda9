package dev.tagyard.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.domain.tagging.Tally;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TextFormTest {
  private static final Instant NOW = Instant.parse("2022-05-01T09:30:00.123Z");
  private static final TagId HOT = new TagId("tag_01HV16H8QQHFTCKEM812V5DVD2");
  private static final TagId WARM = new TagId("tag_01HV16H8QQHFTCKEM812V5DVD3");
  private static final EntityRef DEAL = EntityRef.of("deal", "4 2:\u2028😀");
  private static final TaggingKey KEY = new TaggingKey(DEAL, HOT, Tagger.of("ann"));
  private static final JsonText JSON = new JsonText("{\"a\":[1.0]}");
  private static final Map<String, String> KEY_FIELDS =
      Map.of(
          "entityType",
          DEAL.type().value(),
          "entityId",
          DEAL.id(),
          "tag",
          KEY.tag().toString(),
          "tagger",
          KEY.tagger().toString());

  @Test
  void headsComeBackEqual() {
    assertRoundTrip(TextForm.HEAD, Head.EMPTY);
    assertRoundTrip(
        TextForm.HEAD,
        new Head("v", Long.MAX_VALUE, NOW, Times.MAX, 3, "c", "s", Head.Phase.ERASING, "me"));
  }

  @Test
  void tagsComeBackEqual() {
    assertRoundTrip(TextForm.TAG, Tag.labelled(HOT, TagKind.CUSTOM, "Hot Lead", NOW));
    assertRoundTrip(
        TextForm.TAG,
        new Tag(
            HOT,
            TagKind.SYSTEM,
            TagName.of("hot"),
            "Hot",
            "",
            "#d73a4a",
            EntityTypes.of("deal", "car"),
            "heat",
            new ScheduleDefaults(Span.parse("P1D"), Span.parse("P2W"), OnEnd.KEEP),
            List.of(TagName.of("a,b"), TagName.of("c++")),
            TagStatus.DELETING,
            WARM,
            JSON,
            NOW));
  }

  @Test
  void summariesComeBackEqual() {
    assertRoundTrip(TextForm.ENTITY, EntitySummary.unknown(DEAL));
    assertRoundTrip(
        TextForm.ENTITY,
        new EntitySummary(
            DEAL,
            Map.of(HOT, new Tally(1, 2), WARM, new Tally(0, 20_000)),
            JsonText.EMPTY,
            Set.of("big", "system/stale"),
            Times.MAX,
            NOW,
            "evt_1"));
  }

  @Test
  void taggingsComeBackEqual() {
    assertRoundTrip(TextForm.TAGGING, plainTagging());
    assertRoundTrip(
        TextForm.TAGGING,
        new Tagging(
            KEY, Status.PENDING, Instant.EPOCH, new Schedule(NOW, Times.MAX, OnEnd.KEEP), JSON));
  }

  @Test
  void documentsAndEventsComeBackEqual() {
    assertRoundTrip(TextForm.DOCUMENT, new Document("rule", "big", "v1", "{\n}"));
    assertRoundTrip(
        TextForm.EVENT,
        new Envelope(7, "evt_1", "tag.created", 2, Instant.EPOCH, NOW, "caller", "ann", "", "{}"));
  }

  @Test
  void aPlainTaggingIsItsIdentityAndOneTime() {
    Map<String, String> expected = new HashMap<>(KEY_FIELDS);
    expected.put("appliedAt", "1651397400123");

    assertThat(TextForm.TAGGING.write(plainTagging())).isEqualTo(expected);
  }

  @Test
  void anUnknownEntityIsItsIdentity() {
    assertThat(TextForm.ENTITY.write(EntitySummary.unknown(DEAL)))
        .isEqualTo(Map.of("entityType", DEAL.type().value(), "entityId", DEAL.id()));
  }

  @Test
  void namesAMissingField() {
    assertThatThrownBy(() -> TextForm.TAGGING.read(KEY_FIELDS))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("appliedAt");
  }

  private static Tagging plainTagging() {
    return new Tagging(KEY, Status.ACTIVE, NOW, Schedule.ALWAYS, JsonText.EMPTY);
  }

  private static <T> void assertRoundTrip(TextForm<T> form, T record) {
    Map<String, String> fields = form.write(record);
    fields.put("addedByAStore", "ignored");
    assertThat(form.read(fields)).isEqualTo(record);
  }
}
