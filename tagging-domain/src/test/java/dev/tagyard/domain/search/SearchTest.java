package dev.tagyard.domain.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Tagger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  @ParameterizedTest
  @CsvSource({
    "q a b, true",
    "q a c, true",
    "a b, false",
    "q b, false",
    "q a, false",
    "q a b d, false"
  })
  void thePartsOfAConditionMustAllHold(String held, boolean matches) {
    Condition condition = Search.where("q").all("A").any("b", "c").none("d").criteria().condition();

    assertThat(condition.holds(tag -> List.of(held.split(" ")).contains(QueryText.of(tag))))
        .isEqualTo(matches);
  }

  @Test
  void emptyListsAreNoCondition() {
    Condition condition = Search.everything().all().any().none().criteria().condition();

    assertThat(condition.holds(tag -> false)).isTrue();
  }

  @Test
  void theLimitOnNamesCoversEveryPartTogether() {
    Search full = Search.where("a" + " OR a".repeat(254)).all("b");

    assertThatThrownBy(() -> full.none("c")).hasMessageContaining("257 names");
  }

  @Test
  void aScopeIsAUnionWithinEachListAndAnIntersectionAcrossThem() {
    Scope scope =
        Search.everything()
            .ofType("DEAL", "car")
            .on(EntityRef.of("deal", "1"), EntityRef.of("doc", "1"))
            .scope();

    assertThat(scope.keeps(EntityRef.of("deal", "1"))).isTrue();
    assertThat(scope.keeps(EntityRef.of("doc", "1"))).isFalse();
    assertThat(scope.keeps(EntityRef.of("car", "1"))).isFalse();
    assertThat(scope.keeps(Tagger.ANONYMOUS)).isTrue();
  }

  @Test
  void aPrefixIsNormalisedAndNeedNotBeAName() {
    assertThat(TagSearch.everything().startingWith("Hot L").prefix()).isEqualTo("hot-l");
    assertThat(TagSearch.everything().startingWith(".").prefix()).isEqualTo(".");
    assertThatThrownBy(() -> TagSearch.everything().startingWith("a\0"))
        .hasMessageContaining("U+0000");
  }

  @Test
  void taggingsByAppliedTimeNeedSomethingToNarrowThem() {
    TaggingSearch deals = TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).ofType("deal");

    assertThatThrownBy(deals::requireAnswerable).hasMessageContaining("need a tag");
    assertThatCode(deals.by("ann")::requireAnswerable).doesNotThrowAnyException();
  }

  @Test
  void theScoreOfTwoEmptySetsIsZero() {
    assertThat(new Overlap(0, 0, 0, null, null).score()).isZero();
    assertThat(new Overlap(1, 2, 5, null, null).score()).isEqualTo(0.25);
  }

  @Test
  void aConditionIsTestedByNameUnlessItHasAPattern() {
    assertThat(Condition.parse("only(a) AND NOT b").test(TagName.of("a")::equals)).isTrue();
    assertThat(Condition.parse("a AND b").test(TagName.of("a")::equals)).isFalse();
    assertThatThrownBy(() -> Condition.parse("a OR b*").test(tag -> true))
        .hasMessageContaining("Condition.holds");
  }
}
