package dev.tagyard.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each adapter's stored sample of format 1 covers the other records and fields. */
class TextFormTest {
  private static final Instant NOW = Instant.parse("2022-05-01T09:30:00.123Z");
  private static final TagId HOT = new TagId("tag_01HV16H8QQHFTCKEM812V5DVD2");
  private static final Map<String, String> IDENTITY =
      Map.of("entityType", "deal", "entityId", "4 2:😀", "tag", HOT.value(), "tagger", "ann");

  @Test
  void eventsComeBackEqual() {
    var event =
        new Envelope(7, "evt_1", "tag.created", 2, Instant.EPOCH, NOW, "caller", "ann", "", "{}");

    assertThat(TextForm.EVENT.read(TextForm.fieldsOf(event))).isEqualTo(event);
  }

  @Test
  void aPlainTaggingIsItsIdentityAndOneTime() {
    Map<String, String> fields = new HashMap<>(IDENTITY);
    fields.put("appliedAt", "1651397400123");
    fields.put("addedByAStore", "ignored");
    var key = new TaggingKey(EntityRef.of("deal", "4 2:😀"), HOT, Tagger.of("ann"));

    assertThat(TextForm.TAGGING.read(fields))
        .isEqualTo(new Tagging(key, Status.ACTIVE, NOW, Schedule.ALWAYS, JsonText.EMPTY));
  }

  @Test
  void anUnknownEntityIsItsIdentity() {
    assertThat(TextForm.ENTITY.read(IDENTITY))
        .isEqualTo(EntitySummary.unknown(EntityRef.of("deal", "4 2:😀")));
  }

  @Test
  void namesAMissingField() {
    assertThatThrownBy(() -> TextForm.TAGGING.read(IDENTITY))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("appliedAt");
  }
}
