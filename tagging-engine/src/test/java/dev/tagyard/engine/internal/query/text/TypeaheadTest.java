package dev.tagyard.engine.internal.query.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.engine.internal.query.selection.RandomConditions;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeaheadTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      hotlead   | Hot Lead     | EXACT
      hot le    | Hot Lead     | NAME_START
      lead      | Hot Lead     | WORD_START
      python    | lang/python  | WORD_START
      ython     | lang/python  | TYPO
      thon      | lang/python  | NONE
      ＣＡＦＥ  | Café         | EXACT
      lodz      | Łódź         | EXACT
      soren     | Søren        | EXACT
      strasse   | Straße       | EXACT
      mothers   | Mother’s Day | NAME_START
      amour     | l'amour      | WORD_START
      ﾀﾜｰ       | 東京タワー   | WORD_START
      京        | 東京タワー   | WORD_START
      ไทย       | ภาษาไทย      | WORD_START
      한ㄱ      | 한국어       | NAME_START
      한        | 하나         | NAME_START
      고        | 과일         | NAME_START
      달        | 닭고기       | NAME_START
      كتب       | كُتُب         | EXACT
      pyhton    | python       | TYPO
      pythom    | python       | TYPO
      pytthon   | python       | TYPO
      pthon     | python       | TYPO
      pyhtom    | python       | NONE
      pyh       | python       | NONE
      9 11      | 9/11         | EXACT
          c         | C++           | NAME_START
      c++       | CSS          | NONE
      🔥        | hot🔥        | WORD_START
      !!        | !!!          | NAME_START
      """)
  void aTagMatchesWhatPeopleType(String typed, String label, Typeahead.Match match) {
    assertThat(
            new Typeahead(typed)
                .match(Tag.labelled(RandomConditions.tag(1), TagKind.CUSTOM, label, Instant.EPOCH)))
        .isEqualTo(match);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      café         | cafe         | true
      `#travel`    | travel       | true
      mother's-day | mother’s-day | true
      sci-fi       | sci_fi       | true
      e.g.         | eg           | true
      rock+roll    | rock-roll    | true
      cookbooks-   | cookbooks    | true
      a-           | a            | false
      blood:ab-    | blood:ab     | false
      bbb-         | bbb          | false
      1945-        | 1945         | false
      c            | c++          | false
      c++          | c#           | false
      1.5          | 15           | false
      1.5          | 1-5          | false
      temp:-5      | temp:5       | false
      50%          | 50           | false
      ★            | ★★           | false
      !            | ?            | false
      мой          | мои          | false
      カ           | ガ           | false
      कम           | काम          | false
      """)
  void namesLookAlikeUnlessTheirMeaningDiffers(String first, String second, boolean alike) {
    assertThat(FoldedText.lookAlikeKey(first).equals(FoldedText.lookAlikeKey(second)))
        .isEqualTo(alike);
  }
}
