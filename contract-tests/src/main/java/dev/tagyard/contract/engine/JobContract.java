package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.counts;
import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.CommitFault;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.port.Document;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Jobs take effect at once, work beside other writes, and are finished by any node. */
public interface JobContract extends NodeContract {
  @Test
  default void aDeletedTagIsArchivedAtOnceAndGoneWithItsTaggingsAfterwards(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("a", "b")).join();
    acme.apply(deal(2), Apply.tags("a").activateAfter(Period.ofDays(1))).join();
    var deleting = acme.tags().delete("a");
    assertThat(deleting.join().status()).isEqualTo(Job.Status.RUNNING);
    assertRefused(Code.TAG_ARCHIVED, acme.apply(deal(3), Apply.tags("a")));
    assertRefused(Code.TAG_IN_USE, acme.tags().delete("a"));

    assertThat(awaitJob(nodes.tenant(), deleting).processed()).isEqualTo(2);
    assertRefused(Code.NOT_FOUND, acme.tags().get("a"));
    assertThat(acme.apply(deal(3), Apply.tags("a")).join().tagNames()).containsExactly("a");
    assertThat(acme.entity(deal(1)).join().tagNames()).containsExactly("b");
  }

  @Test
  default void aJobAndItsEventsRecordWhoRequestedItAndWhen(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("old")).join();
    acme.tags().create(TagEdit.named("new")).join();
    var merging = acme.as("dave").tags().merge("old", "new");
    assertThat(merging.join().finishedAt()).isNull();
    nodes.clock().advance(Duration.ofSeconds(5));

    Job done = awaitJob(nodes.tenant(), merging);
    acme.apply(deal(2), Apply.tags("new")).join();

    assertThat(done.actor()).isEqualTo("dave");
    assertThat(done.createdAt()).isEqualTo(TestClock.START);
    assertThat(done.finishedAt()).isEqualTo(TestClock.START.plusSeconds(5));
    assertThat(acme.events(EventQuery.ALL).join().items())
        .filteredOn(event -> event.requestedBy().isPresent())
        .allSatisfy(event -> assertThat(event.json()).contains("\"requestedby\":\"dave\""))
        .map(FeedEvent::type)
        .containsExactly("tagging.removed", "tagging.applied", "tag.merged", "tag.updated");
  }

  @Test
  default void jobsAreListedNewestFirstHoweverManyThereAre(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("a", "b")).join();
    List<String> ids = new ArrayList<>(List.of(acme.tags().delete("a").join().id()));
    ids.addAll(0, storeFormatOneJobs(nodes, 450));
    ids.add(0, acme.tags().delete("b").join().id());
    ids.add(0, acme.removeTagger("nobody").join().id());
    JobSearch all = JobSearch.everything();

    assertThat(Pages.walk(acme::jobs, all.limit(110))).map(Job::id).isEqualTo(ids);
    assertThat(Pages.walk(acme::jobs, all.withStatus(Job.Status.RUNNING).limit(1)))
        .map(Job::id)
        .containsExactly(ids.get(1), ids.get(452));
    assertThat(Pages.walk(acme::jobs, all.withStatus(Job.Status.FAILED)))
        .singleElement()
        .isEqualTo(
            new Job(
                ids.get(451),
                Job.Kind.RUN_RULE,
                null,
                Job.Status.FAILED,
                7,
                0,
                0,
                0,
                List.of(),
                null,
                TestClock.START.plusSeconds(60),
                null));
    assertRefused(
        Code.INVALID_CURSOR,
        acme.jobs(all.withStatus(Job.Status.DONE).after(acme.jobs(all).join().next())));
    assertThat(nodes.startQuiet().tenant("globex").jobs(all).join().items()).isEmpty();
  }

  /** Finished jobs a minute apart, of which the oldest failed. Returns their ids, newest first. */
  private static List<String> storeFormatOneJobs(Nodes nodes, int count) {
    TagRepository store = nodes.openStore().repository();

    List<String> ids = new ArrayList<>();
    List<CompletableFuture<Boolean>> writes = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      nodes.clock().advance(Duration.ofMinutes(1));
      ids.add(0, jobIdAt(nodes.clock().millis()));
      String data =
          "{'kind':'run-rule','status':'%s','processed':7,'tags':[],'notes':{}}"
              .formatted(i == 0 ? "failed" : "done")
              .replace('\'', '"');
      writes.add(
          store.swapDocument(
              TenantId.of(Nodes.TENANT),
              Change.created(new Document("finished-job", ids.get(0), "1", data))));
      if (writes.size() % 50 == 0) {
        writes.forEach(CompletableFuture::join);
      }
    }
    writes.forEach(CompletableFuture::join);
    nodes.clock().advance(Duration.ofMinutes(1));
    return ids;
  }

  /** A ULID begins with its time, in Crockford's base 32. */
  private static String jobIdAt(long millis) {
    var id = new StringBuilder(Job.ID_PREFIX);
    for (int shift = 45; shift >= 0; shift -= 5) {
      id.append("0123456789ABCDEFGHJKMNPQRSTVWXYZ".charAt((int) (millis >> shift) & 31));
    }
    return id + "1".repeat(16);
  }

  @Test
  default void aTagAppliedDuringItsMergeIsNotLost(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("lead")).join();
    acme.apply(deal(2), Apply.tags("lead", "leads")).join();
    var merging = acme.tags().merge("lead", "leads");
    merging.join();
    assertThat(acme.apply(deal(3), Apply.tags("lead")).join().tagNames()).containsExactly("leads");
    assertRefused(Code.TAG_IN_USE, acme.tags().delete("leads"));

    awaitJob(nodes.tenant(), merging);
    assertThat(acme.tags().get("lead").join().tag().name()).isEqualTo(TagName.of("leads"));
    assertThat(counts(acme, "leads")).isEqualTo(new TagCounts(3, 3));
  }

  @Test
  default void aTagMergedIntoASystemTagIsItsAliasInThatTenantOnly(Nodes nodes, Tenant acme) {
    nodes.first().system().tags().create(TagEdit.named("vip")).join();
    acme.apply(deal(1), Apply.tags("important")).join();
    awaitJob(acme, acme.tags().merge("important", "vip"));

    assertThat(acme.apply(deal(2), Apply.tags("important")).join().tagNames())
        .containsExactly("vip");
    assertThat(acme.tags().get("vip").join().tag().aliases())
        .containsExactly(TagName.of("important"));
    assertRefused(Code.NOT_FOUND, nodes.first().tenant("globex").tags().get("important"));
  }

  @Test
  default void removingATaggerSparesOthersAndWhatItAppliesLater(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("a", "b").by("bot")).join();
    acme.apply(deal(1), Apply.tags("a").by("ann")).join();
    var removing = acme.removeTagger("bot");
    removing.join();
    nodes.clock().advance(Duration.ofSeconds(1));
    acme.apply(deal(1), Apply.tags("c").by("bot")).join();

    awaitJob(nodes.tenant(), removing);
    assertThat(acme.entity(deal(1)).join().tagNames()).containsExactly("a", "c");
  }

  @Test
  default void anErasedTenantRefusesWritesThenLeavesNothingAndCanBeginAgain(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("a").activeFor(Period.ofDays(1))).join();
    var erasing = acme.erase();
    erasing.join();
    assertRefused(Code.STORE_UNAVAILABLE, acme.apply(deal(2), Apply.tags("a")));

    awaitSystemJob(nodes.first(), erasing);
    assertThat(nodes.first().tenants(null, 10).join().items()).isEmpty();
    assertThat(acme.apply(deal(1), Apply.tags("b")).join().tagNames()).containsExactly("b");
    assertThat(Logs.of(nodes.openStore())).hasSize(2);
  }

  @Test
  default void anErasureWhoseJobWasNeverRecordedIsStillFinished(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    node.tenant().apply(deal(1), Apply.tags("a")).join();
    node.store().holdNextCommit().release();
    node.store().failNextCommit(CommitFault.REFUSED);
    assertThat(node.tenant().erase()).failsWithin(Duration.ofMinutes(1));

    nodes.clock().advance(Duration.ofMinutes(2));
    eventually(() -> nodes.first().tenants(null, 10), page -> page.items().isEmpty());
  }

  @Test
  default void anotherNodeFinishesTheJobsOfOneThatDiedInTheMiddleOfThem(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    Deals.writeEach(acme, 3, Apply.tags("deleted", "merged"));
    Deals.writeEach(acme, 3, Apply.tags("kept").by("bot"));
    Deals.writeEach(acme, 3, new PutState(JsonText.of("{\"big\":true}")));
    var jobs =
        List.of(
            acme.tags().delete("deleted"),
            acme.tags().merge("merged", "kept"),
            acme.removeTagger("bot"),
            acme.rules().save(Rule.when("big", "state.big", Action.apply("big"))));
    jobs.forEach(CompletableFuture::join);
    var store = new FaultyStore(nodes.openStore());
    HeldCommit firstStep = store.holdNextReply();
    nodes.startOn(store, UnaryOperator.identity());
    firstStep.arrival().join();
    store.disconnect();
    firstStep.release();

    nodes.clock().advance(Duration.ofMinutes(1));
    jobs.forEach(job -> awaitJob(nodes.tenant(), job));
    assertThat(acme.lookup(Deals.deals(3)).join())
        .allSatisfy(deal -> assertThat(deal.tagNames()).containsExactly("big", "kept"));
    assertThat(counts(acme, "kept")).isEqualTo(new TagCounts(3, 3));
    assertThat(Logs.of(nodes.openStore(), EventType.TAGGING_REMOVED)).hasSize(9);
  }

  @Test
  default void aSystemRuleIsRunOverEveryTenantAndWithdrawnFromIt(Nodes nodes) {
    Tagyard node = nodes.first();
    node.system().tags().create(TagEdit.named("big")).join();
    List<Tenant> tenants = List.of(node.tenant("acme"), node.tenant("globex"));
    tenants.forEach(tenant -> tenant.putState(deal(1), JsonText.of("{\"big\":true}")).join());

    awaitSystemJob(
        node, node.system().rules().save(Rule.when("big", "state.big", Action.apply("big"))));
    assertThat(tenants)
        .allSatisfy(
            tenant -> assertThat(tenant.entity(deal(1)).join().tagNames()).containsExactly("big"));
    awaitSystemJob(node, node.system().rules().delete("big"));
    assertThat(tenants)
        .allSatisfy(tenant -> assertThat(tenant.entity(deal(1)).join().tags()).isEmpty());
  }
}
