package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Deals.writeEach;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.Caches;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.Range;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** From the moment a merge is accepted, questions take its two tags for one. */
public interface MergeContract extends NodeContract {
  @Test
  default void eitherTagOfAMergeMatchesBothWithAndWithoutTheIndex(Nodes nodes) {
    Tagyard indexed = nodes.startQuiet();
    Caches.of(indexed).awaitIndexBuilds();
    Tenant acme = indexed.tenant(Nodes.TENANT);
    Tenant stored =
        nodes.start(node -> node.withoutBackgroundWork().indexMemory(0)).tenant(Nodes.TENANT);
    acme.apply(deal(1), Apply.tags("old").by("ann")).join();
    acme.apply(deal(2), Apply.tags("new").by("bob")).join();
    acme.apply(deal(3), Apply.tags("old", "other").by("ann")).join();
    acme.apply(deal(3), Apply.tags("new").by("bob")).join();
    acme.apply(deal(4), Apply.tags("other").by("cy")).join();
    List<Tenant> readers = List.of(acme, stored);
    readers.forEach(
        reader ->
            assertThat(found(reader, Search.where("new").counted())).containsExactly("2", "3"));

    var merging = acme.tags().merge("old", "new");
    merging.join();
    acme.apply(deal(5), Apply.tags("old").by("ann")).join();

    readers.forEach(MergeContract::assertMerged);
    awaitJob(nodes.tenant(), merging);
    readers.forEach(MergeContract::assertMerged);
  }

  @Test
  default void taggingsThatMoveDuringAQuestionAreFoundOnce(Nodes nodes) {
    var store = new WatchedStore(nodes.openStore());
    Tenant reader =
        nodes
            .startOn(store, node -> node.withoutBackgroundWork().indexMemory(0))
            .tenant(Nodes.TENANT);
    Tenant writer = nodes.startQuiet().tenant(Nodes.TENANT);
    writeEach(writer, 2, Apply.tags("old"));
    TagId source = writer.tags().get("old").join().tag().id();
    writer.tags().create(TagEdit.named("new")).join();
    writer.tags().merge("old", "new").join();
    Predicate<Range> ofSource = range -> range.prefix().contains(source.value());

    // Applying the source moves the entity's taggings, as the job does.
    store.beforeScans(ofSource, () -> writer.apply(deal(0), Apply.tags("old")));
    assertThat(found(reader, Search.where("new"))).containsExactly("0", "1");

    store.beforeScans(ofSource.negate(), () -> writer.apply(deal(1), Apply.tags("old")));
    assertThat(
            reader
                .taggings(TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).ofTag("old"))
                .join()
                .items())
        .map(each -> each.tagging().entity())
        .containsExactly(deal(0), deal(1));
  }

  @Test
  default void theTwoTagsOfAMergeDoNotDisplaceEachOtherFromTheirGroup(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.tags().create(TagEdit.named("old").group("stage")).join();
    acme.tags().create(TagEdit.named("new").group("stage")).join();
    acme.apply(deal(1), Apply.tags("old").by("ann")).join();
    acme.tags().merge("old", "new").join();

    acme.apply(deal(1), Apply.tags("new").by("bob")).join();

    assertThat(found(acme, Search.where("new").by("ann"))).containsExactly("1");
  }

  @Test
  default void removingTheTargetOfAMergeRemovesWhatHasYetToMoveThere(Nodes nodes) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    acme.tags().create(TagEdit.named("new")).join();
    acme.apply(deal(1), Apply.tags("old", "other")).join();
    acme.tags().merge("old", "new").join();

    assertThat(acme.remove(deal(1), Remove.tags("new")).join().tagNames()).containsExactly("other");
  }

  private static void assertMerged(Tenant tenant) {
    for (String tag : List.of("old", "new")) {
      assertThat(found(tenant, Search.where(tag))).containsExactly("1", "2", "3", "5");
      assertThat(tenant.entities(Search.where(tag).counted().limit(1)).join().total()).isEqualTo(4);
      assertThat(found(tenant, Search.where("NOT " + tag))).containsExactly("4");
      assertThat(found(tenant, Search.where(tag).by("ann"))).containsExactly("1", "3", "5");
      assertThat(found(tenant, Search.everything().all(tag).exact()))
          .containsExactly("1", "2", "5");
      assertThat(found(tenant, Search.where(tag).among(Deals.deals(3)))).containsExactly("1", "2");
      assertThat(tenant.taggers(TaggerSearch.where(tag)).join().items())
          .map(Tagger::id)
          .containsExactly("ann", "bob");
      assertThat(tenant.compare(Compare.tags(tag, "other")).join().both()).isEqualTo(1);
      assertThat(facets(tenant, FacetSearch.where(tag))).containsExactly("new 4", "other 1");
      assertThat(
              Pages.walk(
                  tenant::taggings,
                  TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).ofTag(tag).limit(2)))
          .map(each -> each.tagging().entity().id())
          .containsExactly("1", "2", "3", "3", "5");
    }
    assertThat(facets(tenant, FacetSearch.everything())).containsExactly("new 4", "other 2");
    assertThat(facets(tenant, FacetSearch.everything().by("ann")))
        .containsExactly("new 3", "other 1");
    assertThat(facets(tenant, FacetSearch.everything().counting(FacetSearch.Unit.TAGGINGS)))
        .containsExactly("new 5", "other 2");
  }

  private static List<String> found(Tenant tenant, Search search) {
    return tenant.entities(search).join().items().stream().map(EntityRef::id).toList();
  }

  private static List<String> facets(Tenant tenant, FacetSearch search) {
    return tenant.facets(search).join().items().stream()
        .map(facet -> facet.tag().name() + " " + facet.count())
        .toList();
  }
}
