package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.chain;
import static dev.tagyard.contract.behaviour.Fixtures.facets;
import static dev.tagyard.contract.behaviour.Fixtures.found;
import static dev.tagyard.contract.behaviour.Fixtures.names;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.TagsApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tags under other tags. */
public interface HierarchyContract extends NodeContract {
  @Test
  default void aConditionMatchesWhatIsBelowATagAndAllElseStaysDirect(TenantApi acme) {
    chain(acme, "vehicle", "suv", "compact");
    apply(acme, "compact", "suv");
    acme.apply(OTHER_DEAL, Apply.tags("vehicle")).join();

    assertThat(found(acme, "vehicle")).containsExactly("42", "43");
    assertThat(found(acme, "only(vehicle)")).containsExactly("43");
    assertThat(found(acme, "s*v")).containsExactly("42");
    assertThat(acme.entities(Search.everything().all("suv").exact()).join().items())
        .containsExactly(DEAL);
    assertThat(acme.tags().get("vehicle").join().counts()).isEqualTo(new TagCounts(1, 1));
    assertThat(acme.compare(Compare.tags("vehicle", "suv")).join().both()).isZero();
    assertThat(acme.remove(DEAL, Remove.tags("vehicle")).join().tagNames())
        .containsExactly("compact", "suv");
  }

  @Test
  default void childrenAndRootsAreListedAndCountedWithAllBelowThem(TenantApi acme) {
    chain(acme, "vehicle", "suv", "compact");
    acme.tags().create(TagEdit.named("van").parent("Vehicle")).join();
    apply(acme, "compact", "suv", "red");

    assertThat(names(acme, TagSearch.everything().childrenOf("vehicle").limit(1)))
        .containsExactly("suv", "van");
    assertThat(names(acme, TagSearch.everything().roots())).containsExactly("red", "vehicle");
    assertThat(acme.tags().get("van").join().parent())
        .extracting(TagBrief::label)
        .isEqualTo("vehicle");
    assertThat(facets(acme, FacetSearch.everything().childrenOf("vehicle")))
        .containsExactly("suv 1");
    assertThat(facets(acme, FacetSearch.everything().roots().counting(FacetSearch.Unit.TAGGINGS)))
        .containsExactly("vehicle 2", "red 1");
    assertThat(facets(acme, FacetSearch.everything().childrenOf("nothing"))).isEmpty();
  }

  @Test
  default void aCycleOrASeventeenthLevelIsRefused(TenantApi acme) {
    chain(
        acme,
        IntStream.rangeClosed(1, 14).mapToObj(level -> "level" + level).toArray(String[]::new));
    chain(acme, "a", "b", "c");
    TagsApi tags = acme.tags();

    assertRefused(Code.INVALID_PARENT, tags.update("a", TagEdit.NONE.parent("c")));
    assertRefused(Code.INVALID_PARENT, tags.update("a", TagEdit.NONE.parent("a")));
    assertRefused(Code.UNKNOWN_TAG, tags.update("a", TagEdit.NONE.parent("nothing")));
    assertRefused(Code.INVALID_PARENT, tags.update("a", TagEdit.NONE.parent("level14")));
    tags.update("c", TagEdit.NONE.parent(null)).join();
    tags.update("a", TagEdit.NONE.parent("level14")).join();
    assertRefused(Code.INVALID_PARENT, tags.create(TagEdit.named("d").parent("b")));
    tags.create(TagEdit.named("d").parent("c")).join();
    assertRefused(Code.INVALID_PARENT, tags.merge("c", "b"));
  }

  @Test
  default void aCustomTagGoesUnderASystemTagButNotTheReverse(Nodes nodes, TenantApi acme) {
    TagsApi system = connect(nodes.first()).system().tags();
    system.create(TagEdit.named("vehicle")).join();
    system.create(TagEdit.named("suv").parent("vehicle")).join();
    acme.tags().create(TagEdit.named("compact").parent("suv")).join();
    apply(acme, "compact");

    assertThat(found(acme, "vehicle")).containsExactly("42");
    assertThat(facets(acme, FacetSearch.everything().roots())).containsExactly("vehicle 1");
    assertRefused(Code.INVALID_PARENT, system.update("vehicle", TagEdit.NONE.parent("compact")));
  }

  @Test
  default void childrenPassToTheParentOfADeletedTagAndTheTargetOfAMergedOne(TenantApi acme) {
    chain(acme, "top", "gone", "source", "middle", "target", "leaf");

    awaitJob(acme, acme.tags().delete("gone"));
    assertThat(names(acme, TagSearch.everything().childrenOf("top"))).containsExactly("source");
    awaitJob(acme, acme.tags().merge("source", "target"));
    assertThat(names(acme, TagSearch.everything().childrenOf("top"))).containsExactly("target");
    assertThat(names(acme, TagSearch.everything().childrenOf("target")))
        .containsExactly("leaf", "middle");
  }
}
