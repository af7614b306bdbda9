package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.json;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Writing and reading many entities in one call. */
public interface BatchContract extends NodeContract {
  @Test
  default void aBatchRunsInOrderAndEachOperationOnEachEntityStandsAlone(TenantApi acme) {
    acme.tags().create(TagEdit.named("suv").entityTypes(EntityTypes.of("car"))).join();

    List<BatchResult> results =
        acme.batch(
                List.of(
                    new BatchStep(Apply.tags("new", "red"), List.of(DEAL, OTHER_DEAL)),
                    new BatchStep(Apply.tags("big", "suv"), List.of(DEAL, CAR)),
                    new BatchStep(Remove.tags("new"), List.of(DEAL)),
                    new BatchStep(new Forget(), List.of(OTHER_DEAL))))
            .join();

    assertThat(results)
        .map(BatchResult::entity)
        .containsExactly(DEAL, OTHER_DEAL, DEAL, CAR, DEAL, OTHER_DEAL);
    assertThat(results)
        .map(result -> result.refusal() == null ? "ok" : Words.of(result.refusal().code()))
        .containsExactly("ok", "ok", "entity-type-not-allowed", "ok", "ok", "ok");
    assertThat(acme.lookup(List.of(DEAL, OTHER_DEAL, CAR)).join())
        .map(Entity::tagNames)
        .containsExactly(List.of("red"), List.of(), List.of("big", "suv"));
  }

  @Test
  default void aMalformedBatchFailsWhole(TenantApi acme) {
    var sound = new BatchStep(Apply.tags("hot"), List.of(DEAL));
    var malformed = new BatchStep(new PutState(json("[]")), List.of(CAR));

    assertRefused(Code.INVALID_REQUEST, acme.batch(List.of(sound, malformed)));

    assertThat(tagsOfDeal(acme)).isEmpty();
  }

  @Test
  default void aLookupAnswersInTheOrderAskedWithRepeatsAndUnknowns(TenantApi acme) {
    Entity deal = acme.apply(DEAL, Apply.tags("hot")).join();

    assertThat(acme.lookup(List.of(DEAL, CAR, DEAL)).join())
        .containsExactly(deal, acme.entity(CAR).join(), deal);
  }

  @Test
  default void aCallAboutTooManyEntitiesIsRefused(TenantApi acme) {
    List<EntityRef> tooMany = Collections.nCopies(1_001, DEAL);

    assertRefused(Code.TOO_LARGE, acme.lookup(tooMany));
    assertRefused(Code.TOO_LARGE, acme.batch(List.of(new BatchStep(Apply.tags("hot"), tooMany))));
    assertThat(acme.lookup(tooMany.subList(0, 1_000)).join()).hasSize(1_000);
  }
}
