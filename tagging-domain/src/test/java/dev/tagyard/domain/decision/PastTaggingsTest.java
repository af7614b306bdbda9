package dev.tagyard.domain.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.domain.tagging.Tally;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PastTaggingsTest {
  private static final EntityRef DEAL = EntityRef.of("deal", "1");
  private static final TagBrief HOT =
      TagBrief.of(
          Tag.labelled(
              new TagId("tag_01HV16H8QQHFTCKEM812V5DVD2"), TagKind.CUSTOM, "hot", Instant.EPOCH));

  /** Two taggers have the tag now, so an update of one has no effect on the entity. */
  private final PastTaggings past =
      new PastTaggings(
          new EntitySummary(
              DEAL,
              Map.of(
                  HOT.id(),
                  Tally.of(tagging(Status.ACTIVE)).plus(Tally.of(tagging(Status.ACTIVE)))),
              null,
              Set.of(),
              null,
              Instant.EPOCH,
              "evt_1"));

  @Test
  void anUpdateSaysWhatItReplaced() {
    past.takeBack(change(EventType.TAGGING_UPDATED, Status.ACTIVE, tagging(Status.PENDING)));

    assertThat(past.needsEarlierEvents()).isFalse();
    assertThat(past.taggers()).containsExactly(Map.entry(HOT.id(), 1));
  }

  @Test
  void anUpdateFromFormat1IsExplainedByTheEventBeforeIt() {
    past.takeBack(change(EventType.TAGGING_UPDATED, Status.ACTIVE, null));
    assertThat(past.needsEarlierEvents()).isTrue();

    past.noteEarlier(change(EventType.TAGGING_APPLIED, Status.PENDING, null));

    assertThat(past.needsEarlierEvents()).isFalse();
    assertThat(past.taggers()).containsExactly(Map.entry(HOT.id(), 1));
  }

  private static Fact.TaggingChanged change(EventType type, Status status, Tagging previous) {
    return new Fact.TaggingChanged(type, tagging(status), HOT, Cause.REQUEST, null, previous);
  }

  private static Tagging tagging(Status status) {
    return new Tagging(
        new TaggingKey(DEAL, HOT.id(), Tagger.of("ann")),
        status,
        Instant.EPOCH,
        new Schedule(null, null, OnEnd.REMOVE),
        JsonText.EMPTY);
  }
}
