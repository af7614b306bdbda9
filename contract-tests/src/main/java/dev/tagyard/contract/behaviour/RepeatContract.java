package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.tagging;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Repeating a write under its idempotency key. */
public interface RepeatContract extends NodeContract {
  @Test
  default void aKeyIsHonouredForExactly24Hours(TenantApi acme, TestClock clock) {
    TenantApi keyed = acme.withIdempotencyKey(" é".repeat(127));
    Apply forAWeek = Apply.tags("hot").activeFor(days(7));
    Entity first = keyed.apply(DEAL, forAWeek).join();

    clock.set(day(1).minusMillis(1));
    assertThat(keyed.apply(DEAL, forAWeek).join()).isEqualTo(first);
    assertRefused(Code.IDEMPOTENCY_KEY_REUSED, keyed.apply(CAR, forAWeek));
    assertRefused(Code.IDEMPOTENCY_KEY_REUSED, keyed.tags().update("none", TagEdit.labelled("x")));

    clock.advance(Duration.ofMillis(1));
    keyed.apply(DEAL, forAWeek).join();
    assertThat(tagging(acme).schedule().endsAt()).isEqualTo(day(8));
  }

  @Test
  default void aSuccessIsRememberedEvenIfItChangedNothingAndARefusalIsNot(TenantApi acme) {
    TenantApi keyed = acme.withIdempotencyKey("k");
    Remove hot = Remove.tags("hot");

    assertRefused(Code.PRECONDITION_FAILED, keyed.write(DEAL, hot, IfMatch.version("stale")));
    keyed.remove(DEAL, hot).join();
    apply(acme, "hot");

    assertThat(keyed.remove(DEAL, hot).join().tagNames()).containsExactly("hot");
  }

  @Test
  default void aRepeatedBatchKeepsEachItemsResultThoughARefusalsCauseHasGone(TenantApi acme) {
    TenantApi keyed = acme.withIdempotencyKey("k");
    acme.tags().create(TagEdit.named("suv").entityTypes(EntityTypes.of("car"))).join();
    var step = new BatchStep(Apply.tags("suv"), List.of(DEAL, CAR));
    keyed.batch(List.of(step)).join();
    acme.tags().update("suv", TagEdit.NONE.entityTypes(EntityTypes.ANY)).join();
    acme.forget(CAR).join();

    assertThat(keyed.batch(List.of(step)).join())
        .map(result -> result.refusal() == null ? "ok" : Words.of(result.refusal().code()))
        .containsExactly("entity-type-not-allowed", "ok");
    assertRefused(Code.IDEMPOTENCY_KEY_REUSED, keyed.batch(List.of(step, step)));
    assertThat(tagsOfDeal(acme)).isEmpty();
    assertThat(acme.entity(CAR).join().tags()).isEmpty();
  }

  @Test
  default void aRepeatedEditShowsATagThatHasGoneAsItLastWas(TenantApi acme) {
    apply(acme, "deleted", "merged", "target");
    TagEdit red = TagEdit.NONE.color("#ff0000");
    Function<String, Tag> paint =
        name -> acme.withIdempotencyKey(name).tags().update(name, red).join().tag();
    List<Tag> first = Stream.of("deleted", "merged").map(paint).toList();
    awaitJob(acme, acme.tags().delete("deleted"));
    awaitJob(acme, acme.tags().merge("merged", "target"));

    assertThat(Stream.of("deleted", "merged").map(paint))
        .zipSatisfy(
            first,
            (again, tag) -> {
              assertThat(again.id()).isEqualTo(tag.id());
              assertThat(again.name()).isEqualTo(tag.name());
              assertThat(again.color()).isEqualTo("#ff0000");
            });
    assertThat(acme.tags().get("target").join().tag().color()).isNull();
  }

  @Test
  default void whatHasSinceBeenDeletedIsNotCreatedAgain(TenantApi acme) {
    TagEdit hot = TagEdit.labelled("Hot").color("#ff0000");
    WebhookEdit hook = WebhookEdit.to("https://crm.example/tags").pause();
    Tag tag = acme.withIdempotencyKey("tag").tags().create(hot).join().tag();
    CreatedWebhook first = acme.withIdempotencyKey("hook").webhooks().create(hook).join();
    awaitJob(acme, acme.tags().delete("hot"));
    acme.webhooks().delete(first.webhook().id()).join();

    CreatedWebhook again = acme.withIdempotencyKey("hook").webhooks().create(hook).join();

    assertThat(acme.withIdempotencyKey("tag").tags().create(hot).join().tag()).isEqualTo(tag);
    assertThat(again.webhook().id()).isEqualTo(first.webhook().id());
    assertThat(again.secret()).isEqualTo(first.secret());
    assertRefused(Code.NOT_FOUND, acme.tags().get("hot"));
    assertThat(acme.webhooks().list().join()).isEmpty();
  }
}
