package dev.tagyard.engine.internal.files.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.CsvImport;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListsTest {
  private static final CsvImport DEALS = CsvImport.DEFAULTS.type("deal");

  private static String file(String... tagCells) {
    return Stream.of(tagCells)
        .map(cell -> "1,\"" + cell.replace("\"", "\"\"") + "\"\n")
        .collect(Collectors.joining("", "entity_id,tag\n", ""));
  }

  private static List<String> tags(Reading reading) {
    return reading.taggings().stream().map(it -> it.substring("deal:1 ".length())).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          list  ! <c++><c#><.net>             ! c++ / c# / .net
          ><    ! <oak><elm>                  ! oak / elm
          |     ! <oak>                       ! oak
          ;     ! ['oak', "O'Hara", 'a, b']   ! oak / O'Hara / a, b
          list  ! [u'caf\\xe9', 'it\\'s']     ! café / it's
          ,     ! ["oak","\\u00e9t\\u00e9"]   ! oak / été
          ,     ! {oak,"red, elm",NULL,'tis}  ! oak / red, elm / 'tis
          list  ! ['oak' 'red elm' "O'Hara"]  ! oak / red elm / O'Hara
          list  ! {'oak', 'elm'}              ! oak / elm
          list  ! oak,elm                     ! oak,elm
          ,     ! ('oak', 'elm',)             ! oak / elm
          ,     ! (wip), (old)                ! (wip) / (old)
          list  ! [draft]                     ! [draft]
          list  ! {"a":1}                     ! {"a":1}
          ,     ! [wip], [old]                ! [wip] / [old]
          ,     ! <3,a>b                      ! <3 / a>b
          ,     ! oak;elm, ash|fir,,          ! oak;elm / ash|fir
          ,     ! oak, "Bath, UK" ,"a ""b"" c" ! oak / Bath, UK / a "b" c
          ,     ! 12" single,7" single        ! 12" single / 7" single
          ,     ! "big" deal,"open            ! "big" deal / "open
          ` `   ! oak\u3000elm\u00a0 "red fir"\tash ! oak / elm / red fir / ash
          ` + ` ! c++\u00a0+  go              ! c++ / go
          .     ! oak.elm                     ! oak / elm
          none  ! ['oak', 'elm']              ! ['oak', 'elm']
          """)
  void aCellIsReadAsTheListThatItIs(String split, String cell, String expected) throws IOException {
    Reading reading = Reading.of(file(cell), DEALS.split(split));

    assertThat(tags(reading)).containsExactly(expected.split(" / "));
    assertThat(reading.warnings()).isEmpty();
  }

  @Test
  void aRowWithNoTagIsSkippedWhateverElseItLacks() throws IOException {
    Reading reading =
        Reading.of(file("", "[]", "{ }", ", ,", "\\N", "oak") + "2\n=\"\",\n", DEALS.split(","));

    assertThat(tags(reading)).containsExactly("oak");
    assertThat(List.of(reading.result().rows(), reading.result().skipped()))
        .containsExactly(8L, 7L);
    assertThat(reading.problems()).isEmpty();
  }

  @Test
  void aRowThatIsAllInOneCellIsRejectedRatherThanSkipped() throws IOException {
    Reading reading = Reading.of("entity_id,note,tag\n1;x;oak\n\"2,x,elm\"\n\"3,4\"\n", DEALS);

    assertThat(reading.problems()).hasSize(2).allMatch(it -> it.contains("is one cell"));
    assertThat(reading.result().skipped()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          a,b    ! c,d   ! e,f ! ,
          a;b, c ! d;e   ! f;g ! ;
          a|b    ! ['c'] ! d|e ! |
          <a><b> ! {c,d} ! []  ! list
          """)
  void listsAreRefusedUntilTheirSplitIsGiven(String one, String two, String three, String split)
      throws IOException {
    String file = file("p", "q", "r", "s", "t", "", "", one, two, three);

    assertThatThrownBy(() -> Reading.of(file, DEALS))
        .hasMessageStartingWith(
            "3 of the first 8 tag cells hold lists, such as '%s' on line 9", one)
        .hasMessageContaining("give the option split=" + split + " to read them");
    assertThat(tags(Reading.of(file, DEALS.split("none")))).endsWith(one, two, three);
  }

  @Test
  void fewerListsGiveOneWarning() throws IOException {
    String[] late = ("a ".repeat(1_000) + "a,b ".repeat(1_000)).split(" ");

    for (String file :
        List.of(
            file("a,b", "c,d"),
            file("a,b", "c;d", "e|f"),
            file("a,b", "c,d", "e,f", "g", "h", "i", "j", "k", "l"),
            file(late))) {
      Reading reading = Reading.of(file, DEALS);
      assertThat(tags(reading)).contains("a,b");
      assertThat(reading.warnings())
          .singleElement()
          .asString()
          .matches("list: on line (2|1002), tag 'a,b' looks like a list.*");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {", ! [oak, elm]", "list ! [oak, elm]", "list ! ['oak', None]", "| ! [1,2]"})
  void bracketsThatAreLeftOnAreWarnedOf(String split, String cell) throws IOException {
    assertThat(Reading.of(file(cell), DEALS.split(split)).warnings())
        .singleElement()
        .asString()
        .startsWith("unquoted-list: on line 2");
  }

  @Test
  void severalColumnsGiveTagsAndOneCanBeLeftOut() throws IOException {
    CsvImport options =
        DEALS.column(Column.TAG, "Mine").column(Column.TAG, "Theirs").without(Column.METADATA);

    Reading reading =
        Reading.of(
            "entity_id,Mine,metadata,Theirs,Theirs\n1,oak;elm,free text,Oak;ash,fir\n1,,,yew\n1,,x,",
            options.split(";"));

    assertThat(tags(reading)).containsExactly("oak", "elm", "ash", "fir", "yew");
    assertThat(reading.result().ignoredColumns()).containsExactly("metadata");
    assertThat(reading.result().skipped()).isEqualTo(1);
    assertThatThrownBy(() -> Reading.of("entity_id,Mine\n", options))
        .hasMessageContaining("lacks 'Theirs'");
  }
}
