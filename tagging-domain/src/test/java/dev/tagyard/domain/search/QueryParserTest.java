package dev.tagyard.domain.search;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.search.Condition.And;
import dev.tagyard.domain.search.Condition.Has;
import dev.tagyard.domain.search.Condition.Not;
import dev.tagyard.domain.search.Condition.Or;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryParserTest {
  private static final Condition A = has("a");
  private static final Condition B = has("b");
  private static final Condition C = has("c");

  @Test
  void notBindsTightestThenAndThenOr() {
    assertThat(Condition.parse("a OR NOT b AND c"))
        .isEqualTo(new Or(List.of(A, new And(List.of(new Not(B), C)))));
  }

  @Test
  void parenthesesGroupAndNeedNoSpaces() {
    assertThat(Condition.parse("not(a oR b)And\"c\""))
        .isEqualTo(new And(List.of(new Not(new Or(List.of(A, B))), C)));
  }

  @Test
  void aBlankQueryIsNoCondition() {
    assertThat(Condition.parse(" \t\u00A0\n")).isEqualTo(Condition.always());
  }

  @Test
  void quotesHoldSpacesKeywordsAndEscapes() {
    assertThat(
            Criteria.of(Condition.parse("\"Do Not Call\" OR \"and\" OR \"6\\\" (\\\\)\" OR a\\b"))
                .tags())
        .map(Object::toString)
        .containsExactly("do-not-call", "and", "6\"-(\\)", "a\\b");
  }

  @Test
  void anIdNamesATag() {
    assertThat(Condition.parse("tag_01hv16h8qqhftckem812v5dvd2"))
        .isEqualTo(new Has(new TagId("tag_01HV16H8QQHFTCKEM812V5DVD2")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          hot lead      | 4 | AND or OR is missing before 'lead'
          a NOT b       | 2 | AND or OR is missing before 'NOT'
          😀 b          | 2 | AND or OR is missing
          a AND         | 5 | a tag is missing before the end
          OR a          | 0 | a tag is missing before 'OR'
          a AND ()      | 7 | a tag is missing before ')'
          a AND (b OR c | 6 | never closed
          a) OR b       | 1 | closes nothing
          a OR "b       | 5 | never closed
          "a\\b"        | 2 | backslash
          a OR ""       | 5 | is empty
          a OR ..       | 5 | cannot be '..'
          rank >= high  | 8 | needs a number or a date
          rank>=high    | 6 | needs a number or a date
          rank >        | 6 | not the end of the query
          due<2031-2-30 | 4 | needs a number or a date
          r* > 1        | 0 | a key cannot be a wildcard
          a:b > 1       | 0 | holds a colon
          1 < rank < 5  | 4 | needs a number or a date
          only()        | 5 | needs one name
          only(a*)      | 5 | needs one name
          group(a b)    | 8 | ')' is missing before 'b'
          “a            | 0 | never closed
          """)
  void aMistakeIsNamedWithItsPosition(String query, int position, String detail) {
    Refusal refusal = refusalOf(query);

    assertThat(refusal.code()).isEqualTo(Code.INVALID_QUERY);
    assertThat(refusal.position()).hasValue(position);
    assertThat(refusal.detail()).contains(detail);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
 Priority>=2          | priority >= 2
 priority: >= -0.50   | priority >= -0.50
 "Due Date"< 2031-01-01 | due-date < 2031-01-01
 ONLY (Vehicle)       | only(vehicle)
 group("Deal Stage")  | group(deal-stage)
 Vehicle/**           | vehicle/*
 “hot lead” OR „a“    | hot-lead OR a
 "hot lead”           | hot-lead
 "say “hi”"           | "say-“hi”"
 "a*" OR "a<1"        | "a*" OR "a<1"
 <3 OR a->b OR i<3u   | "<3" OR "a->b" OR "i<3u"
 NOT <b> AND only     | NOT "<b>" AND only
 """)
  void eachSpellingOfATermIsRead(String typed, String plain) {
    assertThat(QueryText.of(Condition.parse(typed))).isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
 rank > 2          | rank:10         | true
 rank > 2          | rank:2.0        | false
 rank >= 2         | rank:2.0        | true
 rank < 0          | rank:-.5        | true
 rank > 2          | rank:1e3        | false
 rank > 2          | ranking:3       | false
 rank > 2          | rank:2031-01-01 | false
 due <= 2031-01-01 | due:2030-12-31  | true
 due <= 2031-01-01 | due:2030-02-30  | false
 due <= 2031-01-01 | due:5           | false
  rank > 1          | Rank: 2         | true
          rank < 0          | Rank: -2        | true
          due > 2031-01-01  | Due: 2031-01-02 | true
          a*a               | a                | false
 a*b*a             | aba             | true
 *lead*            | Hot Lead        | true
 a.*               | ab              | false
 """)
  void aPatternFitsTheNamesThatItSays(String query, String name, boolean fits) {
    Tag tag =
        Tag.labelled(
            new TagId("tag_01HV16H8QQHFTCKEM812V5DVD2"), TagKind.CUSTOM, name, Instant.EPOCH);
    assertThat(((Condition.Fits) Condition.parse(query)).pattern().fits(tag)).isEqualTo(fits);
  }

  @Test
  void aSavedQueryKeepsAllButItsNamesAsTyped() {
    SavedQuery<String> query = SavedQuery.parse("😀 and not\"b\"or only( c ) AND d* AND e>1");
    assertThat(query.tags()).containsExactly("😀", "b", "c");
    assertThat(query.map(name -> name.equals("c") ? "or" : name + "2"))
        .hasToString("😀2 and not\"b2\"or only( \"or\" ) AND d* AND e>1");
  }

  @Property(seed = "3", tries = 300)
  void aConditionsOwnTextMeansTheSame(@ForAll("conditions") Condition condition) {
    String text = QueryText.of(condition);
    assertThat(Condition.parse(text).terms()).containsExactlyElementsOf(condition.terms().toList());
    assertThat(QueryText.of(SavedQuery.parse(write(condition)).condition())).isEqualTo(text);
  }

  @Test
  void aQueryMayNest32Deep() {
    assertThat(Condition.parse("(".repeat(32) + "a" + ")".repeat(32))).isEqualTo(A);
    assertThat(refusalOf("(".repeat(33) + "a" + ")".repeat(33)).code()).isEqualTo(Code.TOO_LARGE);
    assertThat(refusalOf("NOT ".repeat(100_000) + "a").detail()).contains("32");
  }

  @Test
  void aQueryMayHave256Names() {
    assertThat(Condition.parse("a" + " OR a".repeat(255)).terms()).hasSize(256);
    assertThat(refusalOf("a" + " OR a".repeat(256)).code()).isEqualTo(Code.TOO_LARGE);
  }

  @Property(seed = "1", tries = 300)
  void aWrittenConditionReadsBack(@ForAll("conditions") Condition condition) {
    assertThat(Condition.parse(write(condition))).isEqualTo(condition);
  }

  @Property(seed = "2", tries = 3_000)
  void anyTextIsReadOrRefusedAtAPositionWithinIt(@ForAll("noise") String query) {
    Throwable thrown = catchThrowable(() -> Condition.parse(query));

    if (thrown != null) {
      assertThat(thrown)
          .isInstanceOfSatisfying(
              Refusal.class,
              refusal -> {
                assertThat(refusal.code()).isIn(Code.INVALID_QUERY, Code.TOO_LARGE);
                assertThat(refusal.position().orElseThrow())
                    .isBetween(0, query.codePointCount(0, query.length()));
              });
    }
  }

  @Provide
  Arbitrary<Condition> conditions() {
    Arbitrary<Condition> names =
        Arbitraries.oneOf(
            Arbitraries.of("a", "or", "c++", "(x)", "\"", "\\", "é😀", "*", "a<1", "“", "only")
                .map(QueryParserTest::has),
            Arbitraries.of(
                    "*", "a*b", "only(\"*\")", "group(\"or\")", "\"a<\" >= -1.5", "due<2031-01-01")
                .map(Condition::parse));
    return Arbitraries.recursive(
        () -> names,
        inner -> {
          Arbitrary<List<Condition>> operands = inner.list().ofMinSize(2).ofMaxSize(3);
          return Arbitraries.oneOf(
              names, inner.map(Not::new), operands.map(And::new), operands.map(Or::new));
        },
        4);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.oneOf(
            Arbitraries.of(
                " AND ", " or ", "NOT ", "(", ")", "\"", "\\", " ", "a", "%s", "\uD83D", "*", "<",
                ">=", "1", "-", "“", "”", "only(", "group(", ":"),
            Arbitraries.strings().all().ofMaxLength(2))
        .list()
        .ofMaxSize(12)
        .map(pieces -> String.join("", pieces));
  }

  private static String write(Condition condition) {
    if (condition instanceof And and) {
      return and.operands().stream()
          .map(QueryParserTest::write)
          .collect(joining(" AND ", "(", ")"));
    }
    if (condition instanceof Or or) {
      return or.operands().stream().map(QueryParserTest::write).collect(joining(" OR ", "(", ")"));
    }
    if (condition instanceof Not not) {
      return "NOT " + write(not.operand());
    }
    if (!(condition instanceof Has has)) {
      return QueryText.of(condition);
    }
    String name = has.tag().toString();
    return '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static Condition has(String name) {
    return new Has(TagName.of(name));
  }

  private static Refusal refusalOf(String query) {
    return catchThrowableOfType(Refusal.class, () -> Condition.parse(query));
  }
}
