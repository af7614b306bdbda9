package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.story;
import static dev.tagyard.contract.behaviour.Fixtures.taggings;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.event.FeedEvent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Custom tags: their names, aliases, renames, types and archiving. */
public interface CatalogContract extends NodeContract {
  @Test
  default void aTagKeepsItsLabelAndAnswersToAnySpellingOrItsId(TenantApi acme) {
    Tag tag = acme.tags().create(TagEdit.labelled("  Große Straße ").color("#d73a4a")).join().tag();

    assertThat(tag.name().value()).isEqualTo("grosse-strasse");
    assertThat(tag.label()).isEqualTo("Große Straße");
    assertThat(tag.createdAt()).isEqualTo(TestClock.START);
    assertThat(acme.tags().get("GROSSE  STRASSE").join().tag()).isEqualTo(tag);
    assertThat(acme.tags().get(tag.id().value()).join().tag()).isEqualTo(tag);
    assertRefused(Code.NOT_FOUND, acme.tags().get("grosse_strasse"));
  }

  @Test
  default void namesAndAliasesShareOneNamespace(TenantApi acme) {
    acme.tags().create(TagEdit.named("hot").aliases(List.of("Burning"))).join();
    acme.tags().create(TagEdit.named("warm")).join();

    assertRefused(Code.NAME_TAKEN, acme.tags().create(TagEdit.labelled("BURNING")));
    assertRefused(Code.NAME_TAKEN, acme.tags().update("warm", TagEdit.named("burning")));
    assertRefused(
        Code.NAME_TAKEN, acme.tags().update("warm", TagEdit.NONE.aliases(List.of("Hot"))));

    acme.tags().update("hot", TagEdit.NONE.aliases(List.of())).join();
    acme.tags().update("warm", TagEdit.NONE.aliases(List.of("burning"))).join();
    assertThat(apply(acme, "Burning")).containsExactly("warm");
  }

  @Test
  default void aRenameKeepsTheTaggingsAndTheOldNameAndRenamingBackSwapsThem(TenantApi acme) {
    apply(acme, "hot");

    Tag renamed = acme.tags().update("hot", TagEdit.named("Urgent")).join().tag();
    assertThat(renamed.names()).map(TagName::value).containsExactly("urgent", "hot");
    assertThat(apply(acme, "hot")).containsExactly("urgent");

    Tag back = acme.tags().update("urgent", TagEdit.named("hot")).join().tag();
    assertThat(back.names()).map(TagName::value).containsExactly("hot", "urgent");
    assertThat(back.id()).isEqualTo(renamed.id());
    assertThat(story(acme)).containsExactly("applied hot request gained");
  }

  @Test
  default void aNewLabelDoesNotRenameAndAnEditThatChangesNothingHasNoEvent(TenantApi acme) {
    acme.tags().create(TagEdit.named("hot")).join();

    Tag tag = acme.tags().update("hot", TagEdit.labelled("On Fire")).join().tag();
    acme.tags().update("hot", TagEdit.labelled("On Fire")).join();

    assertThat(tag.label()).isEqualTo("On Fire");
    assertThat(tag.names()).map(TagName::value).containsExactly("hot");
    assertThat(events(acme, "tag.*"))
        .map(FeedEvent::type)
        .containsExactly("tag.created", "tag.updated");
  }

  @Test
  default void anArchivedTagKeepsItsNameAndTaggingsAndTakesNoNewOnes(TenantApi acme) {
    apply(acme, "old");
    acme.tags().update("old", TagEdit.NONE.archived(true)).join();

    assertRefused(Code.NAME_TAKEN, acme.tags().create(TagEdit.named("old")));
    assertRefused(Code.TAG_ARCHIVED, acme.apply(DEAL, Apply.tags("old").by("bob")));
    assertThat(apply(acme, "old")).containsExactly("old");
    assertThat(acme.replace(DEAL, Apply.tags("old", "new")).join().tagNames())
        .containsExactly("new", "old");

    acme.tags().update("old", TagEdit.NONE.archived(false)).join();
    assertThat(acme.apply(CAR, Apply.tags("old")).join().tagNames()).containsExactly("old");
  }

  @Test
  default void aTagKeepsToItsTypesWhichCannotExcludeOneInUse(TenantApi acme) {
    acme.tags().create(TagEdit.named("hot").entityTypes(EntityTypes.of("DEAL", "customer"))).join();
    acme.apply(DEAL, Apply.tags("hot").activateAfter(days(1))).join();

    assertRefused(Code.ENTITY_TYPE_NOT_ALLOWED, acme.apply(CAR, Apply.tags("hot")));
    assertRefused(
        Code.TAG_IN_USE,
        acme.tags().update("hot", TagEdit.NONE.entityTypes(EntityTypes.of("customer"))));
    Tag narrowed =
        acme.tags().update("hot", TagEdit.NONE.entityTypes(EntityTypes.of("deal"))).join().tag();
    assertThat(narrowed.entityTypes().names()).containsExactly("deal");
  }

  @Test
  default void aTagCountsWhatIsActiveAndStaysWhenNothingIs(TenantApi acme) {
    acme.apply(DEAL, Apply.tags("hot").by("ann")).join();
    acme.apply(DEAL, Apply.tags("hot").by("bob")).join();
    acme.apply(CAR, Apply.tags("hot").activateAfter(days(1))).join();
    assertThat(acme.tags().get("hot").join().counts()).isEqualTo(new TagCounts(1, 2));

    acme.forget(DEAL).join();
    acme.forget(CAR).join();
    assertThat(acme.tags().get("hot").join().counts()).isEqualTo(TagCounts.ZERO);
  }

  @Test
  default void aTagCannotBeMergedIntoItselfOrIntoOneThatExcludesATypeInUse(TenantApi acme) {
    acme.tags().create(TagEdit.named("suv").entityTypes(EntityTypes.of("car"))).join();
    apply(acme, "big");

    assertRefused(Code.INVALID_MERGE, acme.tags().merge("big", "BIG"));
    assertRefused(Code.INVALID_MERGE, acme.tags().merge("big", "suv"));
  }

  @Test
  default void aMergeJoinsSchedulesThatMeetAndOtherwiseKeepsTheActiveOrNextOne(TenantApi acme) {
    Apply source = Apply.tags("source");
    Apply target = Apply.tags("target");
    Stream.of(
            source.by("1-permanent"),
            target.by("1-permanent").endsAt(day(1)),
            source.by("2-touch").endsAt(day(2)),
            target.by("2-touch").startsAt(day(2)).endsAt(day(5)),
            source.by("3-apart").endsAt(day(3)),
            target.by("3-apart").startsAt(day(4)),
            source.by("4-next").startsAt(day(1)).endsAt(day(2)),
            target.by("4-next").startsAt(day(3)),
            source.by("5-overlap").startsAt(day(2)).endsAt(day(9)).onEnd(OnEnd.KEEP),
            target.by("5-overlap").startsAt(day(1)).endsAt(day(3)))
        .forEach(apply -> acme.apply(DEAL, apply).join());

    awaitJob(acme, acme.tags().merge("source", "target"));

    assertThat(taggings(acme))
        .map(Tagging::schedule)
        .containsExactly(
            Schedule.ALWAYS,
            new Schedule(null, day(5), OnEnd.REMOVE),
            new Schedule(null, day(3), OnEnd.REMOVE),
            new Schedule(day(1), day(2), OnEnd.REMOVE),
            new Schedule(day(1), day(9), OnEnd.KEEP));
    assertThat(apply(acme, "source")).containsExactly("target");
  }

  @Test
  default void aMergeJoinsMetadataAsFarAsItFitsAndTheTargetsFieldsWin(TenantApi acme) {
    String large = "x".repeat(3_000);
    acme.apply(
            DEAL,
            Apply.tags("source")
                .metadata(Fixtures.json("{'a':1,'b':{'c':1},'d':1,'e':'" + large + "','z':1}")))
        .join();
    acme.apply(
            DEAL,
            Apply.tags("target")
                .metadata(Fixtures.json("{'b':{'x':2},'d':null,'f':'" + large + "'}")))
        .join();

    awaitJob(acme, acme.tags().merge("source", "target"));

    assertThat(Fixtures.tagging(acme).metadata())
        .isEqualTo(Fixtures.json("{'a':1,'b':{'x':2},'d':null,'f':'" + large + "','z':1}"));
  }

  @Test
  default void aMergeIntoAGroupedTagRemovesNoThirdTag(TenantApi acme) {
    acme.tags().create(TagEdit.named("lead").group("stage")).join();
    acme.tags().create(TagEdit.named("won").group("stage")).join();
    apply(acme, "prospect", "won");

    awaitJob(acme, acme.tags().merge("prospect", "lead"));

    assertThat(Fixtures.tagsOfDeal(acme)).containsExactly("lead", "won");
  }

  @Test
  default void groupsCompareAsNamesDoAndKeepTheirSpelling(Nodes nodes, TenantApi acme) {
    connect(nodes.first())
        .system()
        .tags()
        .create(TagEdit.named("lead").group("Sales Stage"))
        .join();
    acme.tags().create(TagEdit.named("won").group("sales-stage")).join();
    apply(acme, "lead");

    assertThat(apply(acme, "won")).containsExactly("won");
    assertRefused(Code.GROUP_CONFLICT, acme.apply(DEAL, Apply.tags("lead", "won")));
    assertThat(acme.tags().get("lead").join().tag().group()).isEqualTo("Sales Stage");
  }
}
