package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Deals.writeEach;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.Caches;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.support.PendingCounts;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What hierarchies, orders and pending counts cost, and how they fare beside other work. */
public interface StructureContract extends NodeContract {
  int CHILDREN = 70;

  @Test
  default void aMoveReadsNoneOfTheTagsThatMove(Nodes nodes, Tenant writer) {
    createChildren(writer);
    writer.tags().create(TagEdit.named("top")).join();
    var store = new WatchedStore(nodes.openStore());
    Tenant acme = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);

    acme.tags().update("parent", TagEdit.NONE.parent("top")).join();

    assertThat(store.takeKeys()).isZero();
    assertThat(store.takeReads()).isLessThan(15);
  }

  @Test
  default void aTermForManyTagsGivesTheSameFromTheStoreAndTheIndex(Nodes nodes, Tenant acme) {
    createChildren(acme);
    acme.apply(deal(1), Apply.tags("child7").by("ann")).join();
    acme.apply(deal(2), Apply.tags("other").by("bob")).join();
    Caches.of(nodes.first()).awaitIndexBuilds();

    for (Tenant tenant :
        List.of(acme, nodes.start(node -> node.indexMemory(0)).tenant(Nodes.TENANT))) {
      assertThat(tenant.entities(Search.where("parent")).join().items()).containsExactly(deal(1));
      assertThat(tenant.entities(Search.where("NOT child*").counted()).join().items())
          .containsExactly(deal(2));
      assertThat(tenant.taggers(TaggerSearch.where("parent")).join().items())
          .map(Tagger::id)
          .containsExactly("ann");
    }
  }

  @Test
  default void whileAParentIsMergedEitherTagMatchesWhatIsBelowBoth(Nodes nodes) {
    Tagyard node = nodes.startQuiet();
    Tenant acme = node.tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("child")).join();
    acme.apply(deal(2), Apply.tags("new")).join();
    acme.tags().create(TagEdit.named("old")).join();
    acme.tags().update("child", TagEdit.NONE.parent("old")).join();
    acme.tags().merge("old", "new").join();

    assertThat(acme.tags().create(TagEdit.named("late").parent("old")).join().parent())
        .extracting(TagBrief::label)
        .isEqualTo("new");
    for (int round = 0; round < 2; round++) {
      assertThat(acme.entities(Search.where("new AND old")).join().items())
          .containsExactly(deal(1), deal(2));
      assertThat(acme.facets(FacetSearch.everything().roots()).join().items())
          .map(facet -> facet.tag().name() + " " + facet.count())
          .containsExactly("new 2");
      Caches.of(node).awaitIndexBuilds();
    }
  }

  @Test
  default void aWriteWhileTheIndexReadsItsTimesIsNotUndone(Nodes nodes, Tenant writer) {
    var store = new WatchedStore(nodes.openStore());
    Tagyard node = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork);
    Caches.of(node).awaitIndexBuilds();
    Tenant acme = node.tenant(Nodes.TENANT);
    writeEach(writer, 2, Apply.tags("a"));
    acme.facets(FacetSearch.everything()).join();
    nodes.clock().advance(Duration.ofDays(1));
    store.afterScans(
        () -> {
          store.afterScans(() -> CompletableFuture.allOf());
          return writer
              .forget(deal(1))
              .thenCompose(gone -> writer.apply(deal(1), Apply.tags("a")))
              .thenCompose(applied -> acme.facets(FacetSearch.everything()));
        });

    assertThat(acme.rankedEntities(Search.where("a"), RankedEntity.By.TAGGED_AT).join().items())
        .map(RankedEntity::taggedAt)
        .containsExactly(nodes.clock().instant(), TestClock.START);
  }

  @Test
  default void pendingTaggingsWithNoStoredCountAreCounted(Nodes nodes, Tenant acme) {
    Apply later = Apply.tags("a").activateAfter(Duration.ofDays(1));
    writeEach(acme, 2, later);
    StoreKey count = PendingCounts.STORED.key(acme.tags().get("a").join().tag().id().value());
    try (Store store = nodes.openStore()) {
      assertThat(store.repository().swap(acme.id(), count, "2", null).join()).isTrue();
    }

    assertThat(acme.tags().get("a").join().pending()).isEqualTo(2);
    acme.apply(deal(2), later).join();
    assertThat(acme.tags().list(TagSearch.everything()).join().items())
        .map(CountedTag::pending)
        .containsExactly(3L);
  }

  @Test
  default void structureSurvivesABackupAndIsChecked(Nodes nodes, Tenant acme) throws IOException {
    nodes.first().system().tags().create(TagEdit.named("vehicle")).join();
    acme.tags().create(TagEdit.named("suv").parent("vehicle").group("body")).join();
    acme.tags().create(TagEdit.named("compact").parent("suv")).join();
    acme.apply(deal(1), Apply.tags("compact")).join();
    acme.apply(deal(2), Apply.tags("compact").activateAfter(Duration.ofDays(1))).join();
    acme.putState(deal(3), JsonText.EMPTY).join();
    awaitJob(acme, acme.rules().save(Rule.segment("wheels", "vehicle", Action.apply("goes"))));
    var backup = new ByteArrayOutputStream();
    acme.files().export(Format.NDJSON, backup);
    Tenant copy = nodes.first().tenant("globex");

    copy.files().restore(new ByteArrayInputStream(backup.toByteArray()));

    assertThat(copy.entities(Search.where("group(body) OR NOT *")).join().items())
        .containsExactly(deal(1), deal(3));
    assertThat(copy.tags().get("compact").join()).isEqualTo(acme.tags().get("compact").join());
    assertThat(copy.apply(deal(4), Apply.tags("suv")).join().tagNames())
        .containsExactly("goes", "suv");
    assertThat(copy.files().check(Progress.NONE).differences()).isEmpty();
  }

  @Test
  default void aCheckNamesRulesThatAMoveHasPutInACycle(Tenant acme) {
    awaitJob(acme, acme.rules().save(Rule.segment("one", "x", Action.apply("a"))));
    awaitJob(
        acme,
        acme.rules().save(Rule.on("two", Trigger.gained("a"), Action.apply("b")).revert(true)));
    acme.tags().update("b", TagEdit.NONE.parent("x")).join();

    assertThat(acme.files().check(Progress.NONE).differences())
        .singleElement()
        .asString()
        .contains("b -> a -> b (rules 'one', 'two')");
  }

  private static void createChildren(Tenant tenant) {
    tenant.tags().create(TagEdit.named("parent")).join();
    IntStream.range(0, CHILDREN)
        .mapToObj(i -> tenant.tags().create(TagEdit.named("child" + i).parent("parent")))
        .toList()
        .forEach(CompletableFuture::join);
  }
}
