package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.patch;
import static dev.tagyard.contract.behaviour.Fixtures.save;
import static dev.tagyard.contract.behaviour.Fixtures.story;
import static dev.tagyard.contract.behaviour.Fixtures.tagging;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.port.Document;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules whose condition fails, whose action is refused, or whose tag a group displaces. */
public interface RuleRecoveryContract extends NodeContract {
  @Test
  default void aConditionThatFailsLeavesTheTagsAndNamesOnlyTheKindOfFailure(TenantApi acme) {
    save(acme, Rule.when("big", "state.amount * 1.2 > 100.0", Action.apply("big")));
    assertThat(patch(acme, "{'amount':500}")).containsExactly("big");

    assertThat(patch(acme, "{'amount':'secret'}")).containsExactly("big");
    assertThat(patch(acme, "{'amount':null}")).isEmpty();

    assertThat(events(acme, "rule.failed"))
        .map(FeedEvent::json)
        .singleElement()
        .asString()
        .contains("\"code\":\"type-mismatch\"")
        .doesNotContain("secret");
  }

  @Test
  default void aConditionPastItsCostLimitLeavesTheTags(TenantApi acme) {
    save(acme, Rule.when("r", "state.n.all(a, state.n.all(b, a == b))", Action.apply("even")));
    patch(acme, "{'n':[1]}");

    assertThat(patch(acme, "{'n':[" + "1,".repeat(999) + "1]}")).containsExactly("even");

    assertThat(events(acme, "rule.failed"))
        .map(FeedEvent::json)
        .singleElement()
        .asString()
        .contains("cost-limit");
  }

  @Test
  default void theRuleThatWasDisplacedLastGetsItsTagBackFirst(TenantApi acme) {
    group(acme, "big", "huge", "vast");
    save(acme, Rule.when("big", "state.n >= 10", Action.apply("big")));
    save(acme, Rule.when("huge", "state.n >= 100", Action.apply("huge")));
    save(acme, Rule.when("vast", "state.n >= 1000", Action.apply("vast")));

    assertThat(patch(acme, "{'n':50}")).containsExactly("big");
    assertThat(patch(acme, "{'n':500}")).containsExactly("huge");
    assertThat(patch(acme, "{'n':5000}")).containsExactly("vast");
    assertThat(patch(acme, "{'n':500}")).containsExactly("huge");
    assertThat(patch(acme, "{'n':50}")).containsExactly("big");
    assertThat(patch(acme, "{'n':5000}")).containsExactly("vast");
    assertThat(patch(acme, "{'n':5}")).isEmpty();
  }

  @Test
  default void aDisplacedTagReturnsHoweverTheOtherGoes(TenantApi acme, TestClock clock) {
    group(acme, "big", "other");
    save(acme, Rule.on("is-big", Trigger.gained("truck"), Action.apply("big")).revert(true));
    apply(acme, "truck");

    assertThat(apply(acme, "other")).containsExactly("other", "truck");
    assertThat(remove(acme, "other")).containsExactly("big", "truck");

    acme.apply(DEAL, Apply.tags("other").endsAt(day(1))).join();
    clock.set(day(1));
    assertThat(tagsOfDeal(acme)).containsExactly("big", "truck");

    apply(acme, "other");
    awaitJob(acme, acme.tags().delete("other"));
    assertThat(tagsOfDeal(acme)).containsExactly("big", "truck");
  }

  @ParameterizedTest
  @ValueSource(strings = {"big", "other"})
  default void aDisplacedTagReturnsWhenEitherTagLeavesTheGroup(String leaving, Tenant acme) {
    group(acme, "big", "other");
    save(acme, Rule.when("big", "state.n >= 10", Action.apply("big")));
    patch(acme, "{'n':50}");
    assertThat(apply(acme, "other")).containsExactly("other");

    acme.tags().update(leaving, TagEdit.NONE.group(null)).join();

    eventually(() -> acme.entity(DEAL), deal -> deal.tagNames().equals(List.of("big", "other")));
  }

  @Test
  default void aDisplacedTagReturnsWhenASystemTagLeavesItsGroup(Nodes nodes, Tenant acme) {
    group(acme, "big");
    var system = nodes.first().system().tags();
    system.declare(TagEdit.named("other").group("size")).join();
    save(acme, Rule.when("big", "state.n >= 10", Action.apply("big")));
    patch(acme, "{'n':50}");
    assertThat(apply(acme, "other")).containsExactly("other");

    system.declare(TagEdit.named("other").group("kind")).join();

    eventually(() -> acme.entity(DEAL), deal -> deal.tagNames().equals(List.of("big", "other")));
  }

  @Test
  default void aStoredConditionThatNoLongerCompilesOnlyFails(Nodes nodes) throws IOException {
    Tagyard saver = nodes.start(builder -> builder);
    Tenant before = saver.tenant(Nodes.TENANT);
    save(before, Rule.when("sum", "state.a + state.b > 1", Action.apply("big")));
    nodes.stop(saver);
    var repository = nodes.openStore().repository();
    Document saved = repository.document(before.id(), "rule", "sum").join().orElseThrow();
    var old = new Document("rule", "sum", "old", saved.data().replace(" > 1", ""));
    assertThat(repository.swapDocument(before.id(), new Change<>(saved, old)).join()).isTrue();
    Tenant acme = nodes.tenant();

    assertThat(patch(acme, "{'a':1,'b':2}")).isEmpty();

    assertThat(events(acme, "rule.failed"))
        .map(FeedEvent::json)
        .singleElement()
        .asString()
        .contains("invalid-rule");
    assertThat(acme.files().check(Progress.NONE).differences())
        .singleElement()
        .asString()
        .contains("'sum'");
    var backup = new ByteArrayOutputStream();
    acme.files().export(Format.NDJSON, backup, Progress.NONE);
    Tenant restored = nodes.first().tenant("restored");
    restored.files().restore(new ByteArrayInputStream(backup.toByteArray()));
    assertThat(restored.rules().get("sum").join().when()).isEqualTo("state.a + state.b");
  }

  @Test
  default void aDisplacedTagKeepsItsEndAndDoesNotWaitAgain(TenantApi acme, TestClock clock) {
    group(acme, "big", "other");
    save(
        acme,
        Rule.when("r", "state.big", Action.apply("big").activateAfter(days(1)).activeFor(days(9))));
    patch(acme, "{'big':true}");
    clock.set(day(2));
    apply(acme, "other");

    assertThat(remove(acme, "other")).containsExactly("big");
    assertThat(tagging(acme).schedule().endsAt()).isEqualTo(day(10));

    apply(acme, "other");
    clock.set(day(10));
    assertThat(remove(acme, "other")).isEmpty();
  }

  @Test
  default void aTagThatAPersonTookOffStaysOffThroughGroupsAndSaves(TenantApi acme) {
    group(acme, "big", "other");
    Rule<String> rule = Rule.when("big", "state.n >= 10", Action.apply("big"));
    Rule<String> implied = Rule.on("is-a", Trigger.gained("suv"), Action.apply("car")).revert(true);
    save(acme, rule);
    save(acme, implied);
    patch(acme, "{'n':50}");
    apply(acme, "suv");
    remove(acme, "big", "car");

    apply(acme, "other");
    remove(acme, "other");
    save(acme, rule);
    save(acme, implied);
    save(acme, implied.onlyIf("state.n > 0"));

    assertThat(patch(acme, "{'n':51}")).containsExactly("suv");
  }

  @Test
  default void aTagThatIsReplacedInItsGroupLetsNoDisplacedOneIn(TenantApi acme) {
    group(acme, "big", "hot", "warm");
    save(acme, Rule.when("big", "state.big", Action.apply("big")));
    save(acme, Rule.on("cool", Trigger.lost("hot"), Action.apply("warm")));
    patch(acme, "{'big':true}");
    apply(acme, "hot");

    remove(acme, "hot");

    assertThat(story(acme)).endsWith("removed hot request lost", "applied warm rule gained");
  }

  @Test
  default void aRefusedActionIsTriedAgainAtTheNextStateWriteChangedOrNot(TenantApi acme) {
    save(acme, Rule.when("a", "state.n >= 10", Action.apply("a")));
    save(acme, Rule.on("b", Trigger.gained("suv"), Action.apply("b")).revert(true));
    archive(acme, true, "a", "b");
    apply(acme, "suv");
    assertThat(patch(acme, "{'n':50}")).containsExactly("suv");

    archive(acme, false, "a");
    assertThat(patch(acme, "{'n':50}")).containsExactly("a", "suv");
    archive(acme, false, "b");
    assertThat(patch(acme, "{'n':51}")).containsExactly("a", "b", "suv");
  }

  @Test
  default void aRefusedActionIsTriedAgainWhenItsRuleIsSavedUnchanged(TenantApi acme) {
    Rule<String> rule = Rule.when("big", "state.n >= 10", Action.apply("big"));
    save(acme, rule);
    archive(acme, true, "big");
    patch(acme, "{'n':50}");
    archive(acme, false, "big");

    save(acme, rule);

    assertThat(tagsOfDeal(acme)).containsExactly("big");
  }

  @Test
  default void aRefusedActionIsDroppedOnceAPersonTakesItsTagOff(TenantApi acme) {
    save(acme, Rule.when("big", "state.n >= 10", Action.apply("big")));
    archive(acme, true, "big");
    patch(acme, "{'n':50}");
    archive(acme, false, "big");

    apply(acme, "big");
    remove(acme, "big");

    assertThat(patch(acme, "{'n':51}")).isEmpty();
  }

  private static void group(TenantApi tenant, String... tags) {
    for (String tag : tags) {
      tenant.tags().create(TagEdit.named(tag).group("size")).join();
    }
  }

  private static void archive(TenantApi tenant, boolean archived, String... tags) {
    for (String tag : tags) {
      tenant.tags().update(tag, TagEdit.named(tag).archived(archived)).join();
    }
  }

  private static List<String> remove(TenantApi tenant, String... tags) {
    return tenant.remove(DEAL, Remove.tags(tags)).join().tagNames();
  }
}
