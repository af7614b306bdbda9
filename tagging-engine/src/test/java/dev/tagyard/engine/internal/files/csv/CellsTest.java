package dev.tagyard.engine.internal.files.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Field;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.file.CsvImport;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {
  private static final String HEADER = "entity_type,entity_id,tag,tagger,applied_at\n";
  private static final String EXPORT =
      "entity_type,entity_id,tag,tagger,applied_at,starts_at,ends_at,on_end,metadata\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "=\"007\"          | 007",
        "\"=\"\"007\"\"\"  | 007",
        "=\"9.5E+12\"      | 9.5E+12",
        "'=\"007\"         | =\"007\"",
        "12e45             | 12e45",
        "1.10              | 1.10",
        "`\"\r\n007\n\"`   | 007"
      })
  void anIdIsReadAsItWasMeant(String cell, String id) throws IOException {
    Reading reading = Reading.of(HEADER + "sku," + cell + ",a," + cell);

    assertThat(reading.taggings()).containsExactly("sku:" + id + " a");
    assertThat(reading.rows().get(0).apply().tagger()).isEqualTo(Tagger.of(id));
    assertThat(reading.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.78032E+12", "\"9,78032E+12\"", "1e+05"})
  void anIdWhoseDigitsWereLostIsRejected(String cell) throws IOException {
    assertThat(Reading.of(HEADER + "sku," + cell + ",a\nsku,1,a," + cell).problems())
        .hasSize(2)
        .allMatch(problem -> problem.contains("digits were lost"));
  }

  @Test
  void emptySpellingsAreEmpty() throws IOException {
    Reading reading = Reading.of(HEADER + "sku,1,a,\\N,\\N\nsku,=\"\",a\nsku,\\N,a");

    assertThat(reading.rows().get(0).apply().tagger()).isNull();
    assertThat(reading.problems()).hasSize(2).allMatch(it -> it.contains("entity id is empty"));
  }

  @Test
  void doubtfulCellsAreKeptAndEachKindIsWarnedOfOnce() throws IOException {
    Reading reading = Reading.of(HEADER + "sku,1,a\nsku,7.0,a\nsku,8.00,NULL\nsku,9,#N/A,NULL");

    assertThat(reading.taggings())
        .containsExactly("sku:1 a", "sku:7.0 a", "sku:8.00 NULL", "sku:9 #N/A");
    assertThat(reading.warnings())
        .satisfiesExactly(
            it -> assertThat(it).startsWith("decimal-id: on line 3, entity_id '7.0'"),
            it -> assertThat(it).startsWith("null-word: on line 4, tag 'NULL'"),
            it -> assertThat(it).startsWith("formula-error: on line 5, tag '#N/A'"));
  }

  @Test
  void anExportIsReadLiterally() throws IOException {
    String file = EXPORT + "sku,1E+11,a|b,\\N,2999-01-01T00:00:00Z\nsku,7.0,<c>\nsku,NULL,[]\n";

    Reading reading = Reading.of(file);
    Reading split = Reading.of(file, CsvImport.DEFAULTS.split("|"));

    assertThat(reading.taggings()).containsExactly("sku:1E+11 a|b", "sku:7.0 <c>", "sku:NULL []");
    assertThat(reading.warnings())
        .singleElement()
        .asString()
        .startsWith("scientific-id: on line 2, entity_id '1E+11'");
    assertThat(reading.rows().get(0).apply().tagger()).isEqualTo(Tagger.of("\\N"));
    assertThat(reading.rows().get(0).apply().schedule().endsAt())
        .isEqualTo(Field.<Instant>of(null));
    assertThat(split.rows()).isEqualTo(reading.rows());
    assertThat(split.warnings())
        .hasSize(2)
        .first()
        .asString()
        .startsWith("split-ignored: on line 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {HEADER, EXPORT})
  void aCorrectedFileOfRejectsReadsAsTheOriginalWouldHave(String header) throws IOException {
    String file = header + "sku,=\"007\",a,\\N,soon\nsku,'=1,b,=cmd(),soon\n";
    var rejects = new StringWriter();

    Reading.of(file, CsvImport.DEFAULTS.rejectsTo(rejects));

    assertThat(rejects.toString()).contains(",'=cmd(),");
    assertThat(Reading.of(rejects.toString().replace(",soon", ",")).rows())
        .hasSize(2)
        .isEqualTo(Reading.of(file.replace(",soon", ",")).rows());
  }
}
