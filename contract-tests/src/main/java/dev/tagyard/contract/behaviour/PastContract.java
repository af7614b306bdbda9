package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.patch;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.PageStream;
import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Remove;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An entity's history, and its tags at a past time. */
public interface PastContract extends NodeContract {
  @Test
  default void aHistorySaysWhoDidWhatNewestFirst(TenantApi acme, TestClock clock) {
    acme.as("ann").apply(DEAL, Apply.tags("hot")).join();
    acme.as("ann").apply(DEAL, Apply.tags("new").activeFor(days(2))).join();
    acme.apply(OTHER_DEAL, Apply.tags("hot")).join();
    clock.set(day(1));
    acme.as("bob").remove(DEAL, Remove.tags("hot")).join();
    clock.set(day(3));
    HistorySearch all = HistorySearch.of(DEAL);

    assertThat(history(acme, all.limit(3)))
        .containsExactly(
            "tagging.expired schedule",
            "tagging.removed bob",
            "tagging.applied ann",
            "tagging.applied ann");
    assertThat(history(acme, all.ofTag("Hot")))
        .containsExactly("tagging.removed bob", "tagging.applied ann");
    assertThat(history(acme, all.from(day(1)).to(day(2)))).containsExactly("tagging.removed bob");
    assertThat(acme.history(all.limit(4)).join().next()).isNull();
    assertRefused(
        Code.INVALID_CURSOR,
        acme.history(all.ofTag("hot").after(acme.history(all.limit(1)).join().next())));
  }

  @Test
  default void pastTagsGoByIdThroughLaterRenamesMergesAndDeletions(
      TenantApi acme, TestClock clock) {
    acme.apply(DEAL, Apply.tags("renamed", "merged", "target", "deleted").by("ann")).join();
    acme.apply(DEAL, Apply.tags("merged").by("bob")).join();
    patch(acme, "{'amount': 5}");
    clock.set(day(1));
    acme.remove(DEAL, Remove.tags("renamed", "merged", "deleted")).join();
    acme.tags().update("renamed", TagEdit.named("present")).join();
    acme.tags().update("deleted", TagEdit.named("last")).join();
    Outcomes.awaitJob(acme, acme.tags().delete("last"));
    Outcomes.awaitJob(acme, acme.tags().merge("merged", "target"));

    Entity then = acme.entityAsOf(DEAL, day(1).minusMillis(1)).join();

    assertThat(then.tags())
        .map(held -> held.tag().name() + " " + held.taggers())
        .containsExactly("last 1", "present 1", "target 2");
    assertThat(then.state()).isNull();
    assertThat(acme.entityAsOf(DEAL, day(1)).join().tagNames()).containsExactly("target");
    assertThat(acme.entityAsOf(DEAL, day(-1)).join().tags()).isEmpty();
    assertRefused(Code.INVALID_REQUEST, acme.entityAsOf(DEAL, day(1).plusMillis(1)));
  }

  private static List<String> history(TenantApi tenant, HistorySearch search) {
    return PageStream.of(tenant::history, search)
        .map(event -> event.type() + " " + event.actor().id())
        .toList();
  }
}
