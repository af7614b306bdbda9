package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import java.time.Period;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a caller sees of the erasure of an entity or a tagger. */
public interface ErasureContract extends NodeContract {
  @Test
  default void anErasedEntitysEventsKeepTheirShapeUnderOnePseudonym(TenantApi acme) {
    var ann = EntityRef.of("person", "ann@example.com");
    var other = EntityRef.of("account", "ann@example.com");
    acme.apply(ann, Apply.tags("vip").by("bob").metadata(note("private"))).join();
    acme.apply(ann, Apply.tags("vip").by("bob").metadata(note("private too"))).join();
    acme.putState(ann, Map.of("age", 40)).join();
    acme.apply(other, Apply.tags("vip").metadata(note("stays"))).join();
    List<FeedEvent> before = events(acme);
    assertRefused(Code.PRECONDITION_FAILED, acme.eraseEntity(ann, IfMatch.version("stale")));

    Job job = awaitJob(acme, acme.eraseEntity(ann));

    assertThat(job.kind()).isEqualTo(Job.Kind.ERASE_ENTITY);
    assertThat(job.processed()).isOne();
    assertThat(acme.entity(ann).join().updatedAt()).isNull();
    assertThat(acme.events(EventQuery.ALL.entity(ann)).join().items()).isEmpty();
    assertThat(acme.history(HistorySearch.of(ann)).join().items()).isEmpty();
    List<FeedEvent> after = events(acme);
    List<FeedEvent> redacted = after.stream().filter(FeedEvent::isRedacted).toList();
    EntityRef pseudonym = redacted.get(0).entity().orElseThrow();
    assertThat(acme.events(EventQuery.ALL.entity(pseudonym)).join().items()).isEqualTo(redacted);
    assertThat(redacted)
        .map(FeedEvent::type)
        .containsExactly(
            "tagging.applied",
            "tagging.updated",
            "entity.updated",
            "tagging.removed",
            "entity.deleted");
    assertThat(after.subList(0, before.size()))
        .zipSatisfy(
            before,
            (now, was) ->
                assertThat(now.json().replace(",\"redacted\":true", ""))
                    .isEqualTo(
                        was.subject().equals(ann.toString())
                            ? was.json()
                                .replace(ann.id(), pseudonym.id())
                                .replaceAll("\"note\":\"private[^\"]*\"", "")
                            : was.json()));
    assertThat(redacted.toString()).doesNotContain("ann@", "private");
  }

  @Test
  default void anErasedTaggerIsGoneAsAnActorToo(TenantApi acme) {
    var deal = EntityRef.of("deal", "1");
    TenantApi ann = acme.as("ann@example.com");
    ann.apply(deal, Apply.tags("hot").metadata(note("private"))).join();
    ann.apply(deal, Apply.tags("due").activateAfter(Period.ofDays(1))).join();
    ann.apply(deal, Apply.tags("hot").by("bob").metadata(note("stays"))).join();
    acme.apply(deal, Apply.tags("old").by("cy")).join();
    Job earlier = awaitJob(acme, ann.removeTagger("cy"));

    Job job = awaitJob(acme, ann.eraseTagger("ann@example.com"));

    assertThat(job.kind()).isEqualTo(Job.Kind.ERASE_TAGGER);
    assertThat(acme.lookupWithTaggings(List.of(deal)).join().get(0).taggings())
        .map(named -> named.tagging().tagger().id())
        .containsExactly("bob");
    List<FeedEvent> events = events(acme);
    assertThat(events.toString()).doesNotContain("ann@", "private").contains("stays");
    String pseudonym = job.actor();
    assertThat(pseudonym).startsWith("erased-").isEqualTo(acme.job(earlier.id()).join().actor());
    assertThat(events)
        .allSatisfy(
            event -> assertThat(event.isRedacted()).isEqualTo(event.json().contains(pseudonym)));
    assertRefused(Code.INVALID_REQUEST, acme.eraseTagger("rule:big"));
  }

  private static List<FeedEvent> events(TenantApi tenant) {
    return tenant.events(EventQuery.ALL).join().items();
  }

  private static JsonText note(String text) {
    return JsonText.of("{\"note\":\"" + text + "\"}");
  }
}
