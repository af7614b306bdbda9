package dev.tagyard.engine.internal.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.CsvImport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
  private static final String HEADER = "entity_type,entity_id,tag\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "entity_type,entity_id,tag\ndeal,1,Hot Lead\ndeal,2,café\n",
        "entity_type;entity_id;tag\r\ndeal;1;Hot Lead\r\ndeal;2;café",
        "entity_type\tentity_id\ttag\rdeal\t1\tHot Lead\rdeal\t2\tcafé\r",
        "\uFEFF\"Entity Type\",entityId,TAG\n\"deal\",\"1\",\"Hot Lead\"\ndeal,2,café\n",
        "sep=;\n\"Our tags;;\n;;\n\ntag;entity-id;entity.type;;\nHot Lead;1;deal;;\n;;\ncafé;2;DEAL\n\n",
        "entity_type, entity_id, tag\ndeal, 1 , \"Hot Lead\"\n deal ,2,café \n",
        "\"notes\n(free)\",entity_type,entity_id,tag\n\"a\nb\",deal,1,Hot Lead\n,deal,2,café\n",
        "entity_type\tnotes\tentity_id\ttag\ndeal\t\t1\tHot Lead\ndeal\t\t2\tcafé\n",
      })
  void everyLayoutReadsLikeTheCleanFile(String file) throws IOException {
    Reading reading = Reading.of(file);

    assertThat(reading.taggings()).containsExactly("deal:1 Hot Lead", "deal:2 café");
    assertThat(reading.result().rows()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-8"})
  void aByteOrderMarkBeatsTheEncodingOption(String charset) throws IOException {
    byte[] file = ("\uFEFF" + HEADER + "deal,1,café\n").getBytes(Charset.forName(charset));

    Reading reading =
        Reading.of(
            new ByteArrayInputStream(file),
            CsvImport.DEFAULTS.encoding(StandardCharsets.ISO_8859_1));

    assertThat(reading.taggings()).containsExactly("deal:1 café");
  }

  @Test
  void bytesOfAnotherEncodingAreNamedUntilItIsGiven() throws IOException {
    Charset windows = Charset.forName("windows-1252");
    byte[] file = (HEADER + "deal,1,plain\ndeal,2,café\n").getBytes(windows);

    Reading asUtf8 = Reading.of(new ByteArrayInputStream(file), CsvImport.DEFAULTS);
    Reading asGiven =
        Reading.of(new ByteArrayInputStream(file), CsvImport.DEFAULTS.encoding(windows));

    assertThat(asUtf8.taggings()).containsExactly("deal:1 plain");
    assertThat(asUtf8.problems())
        .singleElement()
        .asString()
        .startsWith("3: tag holds bytes that are not UTF-8");
    assertThat(asGiven.taggings()).containsExactly("deal:1 plain", "deal:2 café");
  }

  @Test
  void utf16WithNoMarkAsksForItsEncoding() {
    var file = new ByteArrayInputStream(HEADER.getBytes(StandardCharsets.UTF_16LE));

    assertThatThrownBy(() -> Reading.of(file, CsvImport.DEFAULTS))
        .hasMessageContaining("line 1 is not text in UTF-8");
  }

  @Test
  void problemsCarryTheFilesOwnLineNumbers() throws IOException {
    Reading reading =
        Reading.of(
            """
            Title

            entity_type,entity_id,tag,notes
            deal,1,ok,"two
            lines"

            deal,,no-id,
            deal,3,"big" deal,
            deal,4,red,green,blue
            entity_type,entity_id,tag,notes
            deal,5
            deal,6,last
            """);

    assertThat(reading.taggings()).containsExactly("deal:1 ok", "deal:6 last");
    assertThat(reading.result().ignoredColumns()).containsExactly("notes");
    assertThat(reading.problems())
        .satisfiesExactly(
            problem -> assertThat(problem).startsWith("7: entity id is empty"),
            problem -> assertThat(problem).startsWith("8: text follows a closing quote"),
            problem -> assertThat(problem).startsWith("9: 'blue' stands beyond the header's 4"),
            problem -> assertThat(problem).startsWith("10: the row repeats the header"));
    assertThat(reading.result().skipped()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "deal,3,x\n", "deal,3,\"x\"\n"})
  void aQuoteThatNeverClosesIsRefusedByItsLine(String rest) {
    assertThatThrownBy(() -> Reading.of(HEADER + "deal,1,ok\ndeal,2,\"open\n" + rest))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("line 3 opens a quote that never closes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "x\n", "\n"})
  void anEndlessRowIsRefusedAtTheLimit(String filler) {
    var endless =
        new InputStream() {
          private int position;

          @Override
          public int read() {
            return filler.charAt(position++ % filler.length());
          }

          @Override
          public int read(byte[] target, int offset, int length) {
            target[offset] = (byte) read();
            return 1;
          }
        };
    var start = new ByteArrayInputStream((HEADER + "deal,1,\"").getBytes(UTF_8));

    assertThatThrownBy(
            () -> Reading.of(new java.io.SequenceInputStream(start, endless), CsvImport.DEFAULTS))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("line 2 ")
        .hasMessageContaining("limit of 1048576 characters");
  }

  @Test
  void aMissingColumnIsNamedWithItsCure() {
    assertThatThrownBy(() -> Reading.of("Export\nuserId;movieId;tag\n1;2;funny\n"))
        .hasMessage(
            "no row names the needed columns; the nearest is line 2, which has 'userId', 'movieId',"
                + " 'tag' and lacks entity_type, entity_id; give the option type, and give the"
                + " option column as entity_id=HEADING");
    assertThatThrownBy(() -> Reading.of(HEADER, CsvImport.DEFAULTS.column(Column.TAGGER, "user")))
        .hasMessageContaining("lacks 'user'");
    assertThatThrownBy(() -> Reading.of("\n\n")).hasMessageStartingWith("the file is empty");
  }

  @Test
  void aColumnThatIsNamedTwiceIsRefused() {
    assertThatThrownBy(() -> Reading.of("entity_type,entity_id,tag,Tag\n"))
        .hasMessageStartingWith("line 1 names tag more than once, as 'tag', 'Tag'");
  }

  @Test
  void optionsRenameColumnsAndSplitCells() throws IOException {
    CsvImport options =
        CsvImport.DEFAULTS
            .type("movie")
            .column(Column.ENTITY_ID, "movieId")
            .column(Column.TAG, "genres")
            .split("|")
            .tagger("ann");

    Reading reading = Reading.of("Movie ID,tag,genres\n1,x,Drama| War ||drama\n", options);

    assertThat(reading.taggings()).containsExactly("movie:1 Drama", "movie:1 War");
    assertThat(reading.rows().get(0).apply().tagger()).isEqualTo(Tagger.of("ann"));
    assertThat(reading.result().ignoredColumns()).containsExactly("tag");
  }

  @Test
  void everyColumnIsRead() throws IOException {
    Reading reading =
        Reading.of(
            """
            tenant,entity_type,entity_id,tag,tagger,applied_at,starts_at,ends_at,on_end,metadata
            acme,deal,'-1,hot,ann,1445714994,2030-01-01,2030-02-01,Keep,"{""b"": 1, ""a"": 2}"
            other,deal,2,hot
            """);

    Apply apply =
        Apply.tags("hot")
            .by("ann")
            .startsAt(Instant.parse("2030-01-01T00:00:00Z"))
            .endsAt(Instant.parse("2030-02-01T00:00:00Z"))
            .onEnd(OnEnd.KEEP)
            .metadata(JsonText.of("{\"a\":2,\"b\":1}"));
    assertThat(reading.rows())
        .containsExactly(
            new ImportRow(EntityRef.of("deal", "-1"), apply, Instant.ofEpochSecond(1445714994)));
    assertThat(reading.problems())
        .singleElement()
        .asString()
        .startsWith("3: the row is for the tenant 'other'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"=1+1", "'=1", "''@a", "'a", "-", " a", "a\u3000", "a;=b", "\"", "#", "a,b"})
  void aWrittenCellStaysTextAndReadsBackUnchanged(String id) throws IOException {
    var file = new java.io.StringWriter();
    new RowWriter(file, ',').write(List.of("deal", id, "tag"));

    assertThat(file.toString()).doesNotContainPattern("^deal,\"?[-=+@]");
    assertThat(Reading.of(HEADER + file).taggings()).containsExactly("deal:" + id + " tag");
  }
}
