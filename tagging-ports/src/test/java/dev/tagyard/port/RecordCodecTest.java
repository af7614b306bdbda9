package dev.tagyard.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
  private static final Tagging TAGGING =
      new Tagging(
          new TaggingKey(
              EntityRef.of("deal", "42"), new TagId("tag_" + "0".repeat(26)), Tagger.of("ann")),
          Status.ACTIVE,
          Instant.ofEpochMilli(1234),
          Schedule.ALWAYS,
          JsonText.EMPTY);
  private static final StoreKey KEY = StoreKey.of(TAGGING.key());

  @Test
  void defaultsTakeNoRoom() {
    assertThat(RecordCodec.TAGGING.encode(TAGGING)).isEqualTo("\u001f1234");
    assertThat(RecordCodec.TAGGING.decode(KEY, "\u001f1234")).isEqualTo(TAGGING);
  }

  @Test
  void aDamagedValueNamesItsKey() {
    assertThatThrownBy(() -> RecordCodec.TAGGING.decode(KEY, "\u001fsoon"))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("deal, 42", "of-entity");
  }
}
