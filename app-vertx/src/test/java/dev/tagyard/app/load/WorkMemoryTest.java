package dev.tagyard.app.load;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.MemoryHold;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.sqlite.SqliteStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Loads that are many times the memory budget, which is small here. */
class WorkMemoryTest {
  private static final int BUDGET = 6 * 1024 * 1024;
  private static final int CROWD = 300;
  private static final JsonText METADATA = text(4_000);
  private static final JsonText STATE = text(32_000);

  private final TestClock clock = new TestClock();
  private final MeteredStore store = new MeteredStore(SqliteStore.inMemory());

  @AutoClose
  private final Tagyard tagyard =
      Tagyard.on(store).clock(clock).workMemory(BUDGET).indexMemory(0).build();

  private final Tenant acme = tagyard.tenant("acme");

  @Test
  void aBatchReadsInProportionToItsSizeAndNeverMuchAtOnce() {
    long small = bytesReadToDelete(tagyard.tenant("small"), 50);
    long large = bytesReadToDelete(tagyard.tenant("large"), 200);

    assertThat(small).isGreaterThanOrEqualTo(50 * 20 * 4_000);
    assertThat(large).isLessThan(5 * small);
    assertThat(store.largestCall.get()).isLessThan(BUDGET / 4);
  }

  @Test
  void largeStatesOfManyTenantsExpireAtOneInstantWithNoCaller() {
    for (int i = 0; i < 8; i++) {
      Tenant tenant = tagyard.tenant("t" + i);
      write(tenant, 60, new PutState(STATE));
      write(tenant, 60, Apply.tags("soon").activeFor(Duration.ofHours(1)));
    }

    clock.advance(Duration.ofHours(1));

    await().atMost(Duration.ofMinutes(1)).until(() -> store.expired.get() == 8 * 60);
    assertThat(store.largestCall.get()).isLessThan(BUDGET / 4);
  }

  @Test
  void oneEntitysEndsAreWorkedOffEvenIfTheyDoNotFitAtOnce() {
    for (int tagger = 0; tagger < 50; tagger++) {
      write(acme, 1, twentyTags().by("t" + tagger).activeFor(Duration.ofHours(1)));
    }

    clock.advance(Duration.ofHours(1));

    assertThat(acme.entity(deal(0)).join().tags()).isEmpty();
    assertThat(store.expired).hasValue(1_000);
  }

  @Test
  void aWriteThatCanNeverFitIsRefusedAloneAndChangesNothing() {
    crowd(group("old", "new"));

    List<BatchResult> results =
        acme.batch(
                List.of(
                    new BatchStep(Apply.tags("new"), List.of(deal(0))),
                    new BatchStep(Apply.tags("a"), List.of(deal(1)))))
            .join();

    assertThat(results.get(0).refusal()).hasMessageContaining("larger heap");
    assertThat(results.get(1).refusal()).isNull();
    assertThat(acme.entity(deal(0)).join().tags())
        .singleElement()
        .matches(tag -> tag.taggers() == CROWD);
  }

  @Test
  void anEntityThatDoesNotFitLosesItsTagOrIsDeletedInParts() {
    crowd(Apply.tags("a", "b"));

    assertThat(acme.remove(deal(0), Remove.tags("a")).join().tagNames()).containsExactly("b");
    write(acme, 1, new Forget());

    assertThat(acme.entity(deal(0)).join().tags()).isEmpty();
    assertThat(story("tagging.removed"))
        .isEqualTo(
            Map.of(
                "a request null",
                CROWD - 1L,
                "a request lost",
                1L,
                "b entity-deleted null",
                CROWD - 1L,
                "b entity-deleted lost",
                1L));
  }

  @Test
  void jobsWorkThroughAnEntityThatDoesNotFit() {
    crowd(Apply.tags("a", "b", "c"));
    acme.putState(deal(0), STATE).join();

    awaitJob(acme, acme.tags().merge("a", "b"));
    awaitJob(acme, acme.rules().save(Rule.when("r", "has(state.text)", Action.remove("c"))));
    assertThat(acme.entity(deal(0)).join().tags())
        .singleElement()
        .matches(tag -> tag.taggers() == CROWD);
    awaitJob(acme, acme.tags().delete("b"));

    assertThat(acme.entity(deal(0)).join().tags()).isEmpty();
  }

  @Test
  void everyPartOfAJobNamesWhoRequestedIt() {
    crowd(Apply.tags("a", "b", "c"));
    Tenant dave = acme.as("dave");

    awaitJob(dave, dave.bulk(Bulk.remove(Search.where("a"), Remove.tags("a"))));
    awaitJob(dave, dave.tags().delete("b"));

    assertThat(events("tagging.removed"))
        .hasSize(2 * CROWD)
        .allSatisfy(event -> assertThat(event.requestedBy()).hasValue("dave"));
  }

  @Test
  void aJobThatCanNeverFitFails() {
    IntStream.range(0, 400)
        .forEach(i -> write(acme, 1, Apply.tags("t" + i).by("ann").metadata(METADATA)));

    String job = acme.removeTagger("ann").join().id();

    await().until(() -> acme.job(job).join().status() == Job.Status.FAILED);
  }

  @Test
  void aStartDisplacesMoreThanFitsAndItsRuleRemovesAsMuch() {
    crowd(group("old", "new"));
    crowd(Apply.tags("other"));
    awaitJob(acme, acme.rules().save(Rule.on("r", Trigger.gained("new"), Action.remove("other"))));
    write(acme, 1, Apply.tags("old").by("early").activeFor(Duration.ofMinutes(1)));
    write(acme, 1, Apply.tags("new").activateAfter(Duration.ofHours(1)));

    clock.advance(Duration.ofHours(1));

    assertThat(acme.entity(deal(0)).join().tagNames()).containsExactly("new");
    assertThat(story("tagging.removed"))
        .isEqualTo(
            Map.of(
                "old group null",
                CROWD - 1L,
                "old group lost",
                1L,
                "other rule null",
                CROWD - 1L,
                "other rule lost",
                1L));
    assertThat(events("tagging.*")).extracting(FeedEvent::time).isSorted();
  }

  @Test
  void aWriteWaitsForRoomThatOtherWorkHolds() {
    List<MemoryHold> others = fillTheBudget();
    var written = acme.putState(deal(0), STATE);
    await().until(() -> store.entityReads.get() > 0);

    others.forEach(MemoryHold::close);

    assertThat(written.join().state()).isEqualTo(STATE);
  }

  @Test
  void aQuestionThatWouldHoldTooMuchIsRefusedAndIsAnsweredOnceThereIsRoom() {
    for (int entity = 0; entity < 60; entity++) {
      String prefix = "tag-" + entity + "-";
      acme.apply(
              deal(entity),
              Apply.tags(IntStream.range(0, 100).mapToObj(i -> prefix + i).toArray(String[]::new)))
          .join();
    }

    try (MemoryHold other = tagyard.holdMemory(acme.id())) {
      other.grow(BUDGET / 3);
      assertThat(assertRefused(Code.OVERLOADED, acme.facets(FacetSearch.everything())).detail())
          .contains("memory");
    }
    assertThat(acme.facets(FacetSearch.everything()).join().total()).isEqualTo(60);
  }

  @Test
  void aPageOfLargeEventsIsShortAndLeadsOn() {
    write(acme, 50, twentyTags());

    EventPage page = acme.events(EventQuery.ALL.limit(1_000)).join();

    assertThat(page.items()).hasSizeBetween(1, 500);
    assertThat(page.next().sequence())
        .isEqualTo(page.items().size())
        .isLessThan(page.head().sequence());
  }

  /** Many tenants each take what they can, until next to nothing is left. */
  private List<MemoryHold> fillTheBudget() {
    List<MemoryHold> holds = new ArrayList<>();
    for (int bytes = BUDGET * 5 / 12; bytes > 10_000; bytes /= 2) {
      MemoryHold hold = tagyard.holdMemory(TenantId.of("other-" + bytes));
      hold.grow(bytes);
      holds.add(hold);
    }
    return holds;
  }

  /** Creates the tags in one group, and returns an apply of the first. */
  private Apply group(String... tags) {
    Stream.of(tags).forEach(tag -> acme.tags().create(TagEdit.named(tag).group("g")).join());
    return Apply.tags(tags[0]);
  }

  /** Gives one entity more of each tag than the budget holds. */
  private void crowd(Apply apply) {
    List<BatchStep> steps =
        IntStream.range(0, CROWD)
            .mapToObj(i -> new BatchStep(apply.by("t" + i).metadata(METADATA), List.of(deal(0))))
            .toList();
    assertThat(acme.batch(steps).join()).allMatch(result -> result.refusal() == null);
  }

  private List<FeedEvent> events(String types) {
    List<FeedEvent> all = new ArrayList<>();
    EventQuery query = EventQuery.ALL.types(types);
    while (true) {
      EventPage page = acme.events(query).join();
      all.addAll(page.items());
      if (page.next().equals(page.head())) {
        return all;
      }
      query = EventQuery.from(Position.after(page.next())).types(types);
    }
  }

  /** How many events there are of each tag, cause and effect. */
  private Map<String, Long> story(String types) {
    return events(types).stream()
        .map(event -> event.taggingChange().orElseThrow())
        .map(
            it ->
                it.tag().name()
                    + " "
                    + Words.of(it.cause())
                    + " "
                    + (it.effect() == null ? null : Words.of(it.effect())))
        .collect(groupingBy(line -> line, counting()));
  }

  private long bytesReadToDelete(Tenant tenant, int entities) {
    write(tenant, entities, twentyTags());
    store.bytesRead.set(0);
    write(tenant, entities, new Forget());
    return store.bytesRead.get();
  }

  private static void write(Tenant tenant, int entities, Operation operation) {
    assertThat(
            tenant
                .batch(
                    List.of(
                        new BatchStep(
                            operation,
                            IntStream.range(0, entities).mapToObj(WorkMemoryTest::deal).toList())))
                .join())
        .allMatch(result -> result.refusal() == null);
  }

  private static EntityRef deal(int number) {
    return EntityRef.of("deal", Integer.toString(number));
  }

  private static Apply twentyTags() {
    return Apply.tags(IntStream.range(0, 20).mapToObj(i -> "tag-" + i).toArray(String[]::new))
        .metadata(METADATA);
  }

  private static JsonText text(int length) {
    return JsonText.of("{\"text\":\"" + "x".repeat(length) + "\"}");
  }

  /** Measures what passes between the engine and its store. */
  private static final class MeteredStore extends ForwardingStore {
    final AtomicLong bytesRead = new AtomicLong();
    final AtomicLong largestCall = new AtomicLong();
    final AtomicLong entityReads = new AtomicLong();
    final AtomicLong expired = new AtomicLong();

    MeteredStore(Store store) {
      super(store);
    }

    @Override
    public CompletableFuture<List<EntitySummary>> entities(TenantId tenant, Set<EntityRef> refs) {
      return measured(super.entities(tenant, refs))
          .whenComplete((found, failure) -> entityReads.incrementAndGet());
    }

    @Override
    public CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> keys) {
      return measured(super.taggings(tenant, keys));
    }

    @Override
    public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
      return measured(super.scan(tenant, range));
    }

    @Override
    public CompletableFuture<CommitOutcome> commit(Commit commit) {
      largestCall.accumulateAndGet(commit.events().toString().length(), Math::max);
      return super.commit(commit)
          .whenComplete(
              (outcome, failure) -> {
                if (outcome == CommitOutcome.COMMITTED) {
                  expired.addAndGet(
                      commit.events().stream()
                          .filter(event -> event.type().equals("tagging.expired"))
                          .count());
                }
              });
    }

    private <T> CompletableFuture<List<T>> measured(CompletableFuture<List<T>> read) {
      return read.thenApply(
          found -> {
            long bytes = found.toString().length();
            bytesRead.addAndGet(bytes);
            largestCall.accumulateAndGet(bytes, Math::max);
            return found;
          });
    }
  }
}
