package dev.tagyard.engine.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.domain.search.Search;
import dev.tagyard.engine.internal.query.Cursors.Form;
import dev.tagyard.port.Bound;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class CursorsTest {
  private static final Cursors CURSORS = cursors("acme", Search.where("a AND b"));
  private static final String CURSOR = CURSORS.at(Bound.excluding("deal", "42"));

  @Property(seed = "1", tries = 300)
  void aPositionReadsBack(@ForAll("ids") String id, @ForAll boolean inclusive) {
    var position = new Bound(List.of("deal", id), inclusive);

    assertThat(CURSORS.start(new Paging(1, CURSORS.at(position)))).isEqualTo(position);
  }

  @Property(seed = "2", tries = 1_000)
  void anyOtherTextIsRefused(@ForAll("noise") String cursor) {
    assertInvalid(CURSORS, cursor);
  }

  @Test
  void aCursorIsGoodWhereverTheFilterMeansTheSame() {
    String cursor =
        cursors("acme", Search.everything().all("a", "B").ofType("x", "y"))
            .at(Bound.excluding("x", "1"));
    Cursors elsewhere = cursors("acme", Search.everything().all("b", "a").ofType("Y", "x"));

    assertThat(elsewhere.start(new Paging(7, cursor))).isEqualTo(Bound.excluding("x", "1"));
  }

  @Test
  void aCursorIsBoundToItsTenantAndFilter() {
    assertInvalid(cursors("globex", Search.where("a AND b")), CURSOR);
    assertInvalid(cursors("acme", Search.where("a OR b")), CURSOR);
    assertInvalid(cursors("acme", Search.where("a AND b").exact()), CURSOR);
    assertInvalid(cursors("acme", Search.where("a AND b").by("ann")), CURSOR);
  }

  @Test
  void aRightChecksumDoesNotExcuseAMalformedPosition() {
    Cursors ranked = Cursors.ranked(TenantId.of("acme"), List::of);

    assertInvalid(CURSORS, CURSORS.at(Bound.excluding("deal")));
    assertInvalid(CURSORS, CURSORS.at(Bound.excluding("deal", "a\0")));
    assertInvalid(CURSORS, CURSORS.at(Bound.excluding("deal", "é".repeat(300))));
    assertInvalid(ranked, ranked.at(Bound.excluding("many", "hot", "id")));
  }

  @Provide
  Arbitrary<String> ids() {
    return Arbitraries.of("a", " ", ":", "é", "😀", "\u2028", ">")
        .list()
        .ofMinSize(1)
        .ofMaxSize(128)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<String> noise() {
    Arbitrary<String> edited =
        Combinators.combine(
                Arbitraries.integers().between(0, CURSOR.length() - 1),
                Arbitraries.strings().alpha().withChars("-_=").ofMaxLength(2))
            .as((at, text) -> CURSOR.substring(0, at) + text + CURSOR.substring(at + 1));
    return Arbitraries.oneOf(edited, Arbitraries.strings().all(), Arbitraries.strings().alpha())
        .filter(text -> !text.equals(CURSOR));
  }

  private static Cursors cursors(String tenant, Search search) {
    return new Cursors(
        TenantId.of(tenant),
        List.of(Form.TEXT, Form.TEXT),
        () -> List.of(Cursors.filterOf(search.criteria()), Cursors.filterOf(search.scope())));
  }

  private static void assertInvalid(Cursors cursors, String cursor) {
    assertThat(
            catchThrowableOfType(Refusal.class, () -> cursors.start(new Paging(1, cursor))).code())
        .isEqualTo(Code.INVALID_CURSOR);
  }
}
