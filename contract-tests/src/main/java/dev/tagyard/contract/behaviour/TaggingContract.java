package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.json;
import static dev.tagyard.contract.behaviour.Fixtures.story;
import static dev.tagyard.contract.behaviour.Fixtures.tagging;
import static dev.tagyard.contract.behaviour.Fixtures.taggings;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.event.FeedEvent;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Applying, replacing and removing the tags of one entity. */
public interface TaggingContract extends NodeContract {
  @Test
  default void applyingAnUnknownNameCreatesOneTagForAllItsSpellings(TenantApi acme) {
    Entity deal = acme.as("ann").apply(DEAL, Apply.tags("Hot Lead", "b2b", "HOT-LEAD")).join();

    assertThat(deal.tags()).map(held -> held.tag().label()).containsExactly("b2b", "Hot Lead");
    assertThat(taggings(acme)).map(it -> it.tagger().id()).containsExactly("ann", "ann");
    FeedEvent latest = events(acme, "tagging.applied").get(1);
    assertThat(latest.actor()).isEqualTo(Actor.caller("ann"));
    assertThat(deal.latestEventId()).isEqualTo(latest.id());
    assertThat(deal.updatedAt()).isEqualTo(TestClock.START);
  }

  @Test
  default void aRefusedApplyChangesNothingAndCreatesNoTag(TenantApi acme) {
    acme.tags().create(TagEdit.named("old").archived(true)).join();

    assertRefused(Code.TAG_ARCHIVED, acme.apply(DEAL, Apply.tags("new", "old")));

    assertRefused(Code.NOT_FOUND, acme.tags().get("new"));
    assertThat(story(acme)).isEmpty();
  }

  @Test
  default void aRepeatChangesOnlyWhatItGivesAndOtherwiseHasNoEvent(
      TenantApi acme, TestClock clock) {
    Entity first =
        acme.apply(DEAL, Apply.tags("hot").activeFor(days(7)).metadata(json("{'b':1,'a':2}")))
            .join();
    clock.advance(days(1));

    assertThat(acme.apply(DEAL, Apply.tags("hot")).join()).isEqualTo(first);
    assertThat(acme.apply(DEAL, Apply.tags("hot").metadata(json("{'a': 2, 'b': 1}"))).join())
        .isEqualTo(first);
    acme.apply(DEAL, Apply.tags("hot").metadata(json("{'c':3}"))).join();

    Tagging tagging = tagging(acme);
    assertThat(tagging.metadata()).isEqualTo(json("{'c':3}"));
    assertThat(tagging.appliedAt()).isEqualTo(day(0));
    assertThat(tagging.schedule().endsAt()).isEqualTo(day(7));
    assertThat(story(acme)).containsExactly("applied hot request gained", "updated hot request -");
  }

  @Test
  default void anEntityHasATagUntilItsLastTaggerIsGone(TenantApi acme) {
    for (String tagger : List.of("ann", "Ann", "bob")) {
      acme.apply(DEAL, Apply.tags("hot").by(tagger)).join();
    }

    Entity deal = acme.remove(DEAL, Remove.tags("hot").by("ann")).join();
    assertThat(deal.tags()).map(Entity.HeldTag::taggers).containsExactly(2);
    assertThat(acme.remove(DEAL, Remove.tags("hot")).join().tags()).isEmpty();

    assertThat(story(acme))
        .containsExactly(
            "applied hot request gained",
            "applied hot request -",
            "applied hot request -",
            "removed hot request -",
            "removed hot request -",
            "removed hot request lost");
  }

  @Test
  default void replacingSetsOneTaggersWholeSetAndSparesOthers(TenantApi acme) {
    acme.apply(DEAL, Apply.tags("a", "b").by("ann")).join();
    acme.apply(DEAL, Apply.tags("later").by("ann").activateAfter(days(1))).join();
    acme.apply(DEAL, Apply.tags("a").by("bob")).join();

    assertThat(acme.replace(DEAL, Apply.tags("b", "c").by("ann")).join().tagNames())
        .containsExactly("a", "b", "c");
    acme.replace(DEAL, Apply.tags(List.of()).by("ann")).join();

    assertThat(tagging(acme).tagger().id()).isEqualTo("bob");
  }

  @Test
  default void readingOrRemovingWhatIsNotThereSucceedsAndCreatesNoTenant(
      Nodes nodes, TenantApi acme) {
    Entity unknown = acme.entity(DEAL).join();

    assertThat(unknown.tags()).isEmpty();
    assertThat(unknown.updatedAt()).isNull();
    assertThat(acme.remove(DEAL, Remove.tags("hot")).join()).isEqualTo(unknown);
    assertThat(acme.forget(DEAL).join()).isEqualTo(unknown);
    assertThat(connect(nodes.first()).tenants(null, 10).join().items()).isEmpty();

    apply(acme, "hot");
    assertThat(connect(nodes.first()).tenants(null, 10).join().items()).containsExactly(acme.id());
  }

  @Test
  default void aTagOfAGroupPushesOutTheOthersWhoeverAppliedThem(TenantApi acme) {
    acme.tags().create(TagEdit.named("hot").group("heat")).join();
    acme.tags().create(TagEdit.named("cold").group("heat")).join();
    acme.apply(DEAL, Apply.tags("hot").by("bob")).join();

    assertRefused(Code.GROUP_CONFLICT, acme.apply(DEAL, Apply.tags("hot", "cold")));
    assertThat(apply(acme, "cold")).containsExactly("cold");

    assertThat(story(acme)).endsWith("removed hot group lost", "applied cold request gained");
  }

  @Test
  default void aGroupThatIsSetLaterIsNotRetroactive(TenantApi acme) {
    apply(acme, "hot", "cold");

    acme.tags().update("hot", TagEdit.NONE.group("heat")).join();
    acme.tags().update("cold", TagEdit.NONE.group("heat")).join();

    assertThat(apply(acme, "hot")).containsExactly("cold", "hot");
  }

  @Test
  default void aConditionalWriteNeedsTheEntitysPresentVersion(TenantApi acme, TestClock clock) {
    var unknown = IfMatch.version(acme.entity(DEAL).join().version());
    Entity first = acme.write(DEAL, Apply.tags("hot").activeFor(days(1)), unknown).join();
    acme.apply(OTHER_DEAL, Apply.tags("hot")).join();

    assertRefused(Code.PRECONDITION_FAILED, acme.write(DEAL, new Forget(), unknown));
    Entity second = acme.write(DEAL, Apply.tags("won"), IfMatch.version(first.version())).join();

    clock.advance(days(1));
    assertRefused(
        Code.PRECONDITION_FAILED,
        acme.write(DEAL, new Forget(), IfMatch.version(second.version())));
    assertThat(tagsOfDeal(acme)).containsExactly("won");
  }

  @Test
  default void noCallerCanApplyAsARule(TenantApi acme) {
    assertRefused(Code.INVALID_REQUEST, acme.as("rule:big").apply(DEAL, Apply.tags("hot")));
  }
}
