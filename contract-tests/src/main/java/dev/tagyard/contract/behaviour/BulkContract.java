package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.events;
import static dev.tagyard.contract.behaviour.Fixtures.found;
import static dev.tagyard.contract.behaviour.Fixtures.names;
import static dev.tagyard.contract.behaviour.Fixtures.tagging;
import static dev.tagyard.contract.behaviour.Fixtures.taggings;
import static dev.tagyard.contract.behaviour.Fixtures.tagsOfDeal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Remove;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Applying and removing tags by a search. */
public interface BulkContract extends NodeContract {
  @Test
  default void aBulkChangeIsPreviewedAndCountsWhatItChangedAndWhatWasRefused(TenantApi acme) {
    acme.tags().create(TagEdit.named("won").entityTypes(EntityTypes.of("deal"))).join();
    acme.batch(List.of(new BatchStep(Apply.tags("hot"), List.of(DEAL, OTHER_DEAL, CAR)))).join();
    acme.apply(OTHER_DEAL, Apply.tags("won").by("ann")).join();
    acme.apply(EntityRef.of("deal", "44"), Apply.tags("cold")).join();
    Bulk change = Bulk.apply(Search.where("hot"), Apply.tags("won"));

    assertThat(acme.as("ann").previewBulk(change).join()).isEqualTo(3);
    assertThat(found(acme, "won")).containsExactly("43");
    Job job = Outcomes.awaitJob(acme, acme.as("ann").bulk(change));

    assertThat(List.of(job.processed(), job.changed(), job.refused())).containsExactly(3L, 1L, 1L);
    assertThat(job.summary()).isEqualTo("apply won");
    assertThat(job.problems())
        .extracting(Job.Problem::entity, Job.Problem::code)
        .containsExactly(tuple(CAR, Code.ENTITY_TYPE_NOT_ALLOWED));
    assertThat(found(acme, "won")).containsExactly("42", "43");
    assertThat(taggings(acme)).map(tagging -> tagging.tagger().id()).contains("ann");
    assertThat(events(acme, "tagging.*"))
        .last()
        .satisfies(event -> assertThat(event.requestedBy()).hasValue("ann"));
    assertThat(acme.cancelJob(job.id()).join()).isEqualTo(job);
  }

  @Test
  default void aBulkRemovalTakesOneTaggersTaggingsOrAll(TenantApi acme) {
    acme.apply(DEAL, Apply.tags("a", "b").by("ann")).join();
    acme.apply(DEAL, Apply.tags("a", "b").by("bob")).join();

    Outcomes.awaitJob(acme, acme.bulk(Bulk.remove(Search.everything(), Remove.tags("a"))));
    Outcomes.awaitJob(acme, acme.bulk(Bulk.remove(Search.where("b"), Remove.tags("b").by("ann"))));

    assertThat(tagging(acme).tagger().id()).isEqualTo("bob");
    assertThat(tagsOfDeal(acme)).containsExactly("b");
  }

  @Test
  default void aBulkChangeThatEveryEntityWouldRefuseIsRefusedAtOnce(TenantApi acme) {
    acme.tags().create(TagEdit.named("hot").group("heat")).join();
    acme.tags().create(TagEdit.named("cold").group("heat")).join();
    Search all = Search.everything();

    assertRefused(Code.GROUP_CONFLICT, acme.bulk(Bulk.apply(all, Apply.tags("hot", "cold"))));
    assertRefused(
        Code.INVALID_SCHEDULE,
        acme.previewBulk(Bulk.apply(all, Apply.tags("hot").endsAt(day(-1)))));
    assertThat(acme.previewBulk(Bulk.apply(all, Apply.tags("new"))).join()).isZero();

    assertThat(acme.jobs(JobSearch.everything()).join().items()).isEmpty();
    assertThat(names(acme, TagSearch.everything())).containsExactly("cold", "hot");
  }
}
