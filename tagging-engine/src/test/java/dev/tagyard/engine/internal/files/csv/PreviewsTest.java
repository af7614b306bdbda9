package dev.tagyard.engine.internal.files.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportPreview;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviewsTest {
  private static final CsvImport DEALS = CsvImport.DEFAULTS.type("deal");

  private static ImportPreview preview(String file, CsvImport options) throws IOException {
    return Previews.of(Reading.open(file, options));
  }

  @Test
  void aDryRunShowsTheLayoutAndTheFirstRowsAsTheyWereRead() throws IOException {
    String file = "Deals\n\nNr;Tag\n=\"01\";a, b\n2;\n" + "3;c\n".repeat(20);
    CsvImport options = DEALS.column(Column.ENTITY_ID, "nr").split(",");

    ImportPreview preview = Reading.of(file, options.dryRun()).result().preview();

    assertThat(preview).isNotNull().isEqualTo(preview(file, options));
    assertThat(List.of(preview.separator(), preview.headerLine())).containsExactly(";", 3L);
    assertThat(preview.columns())
        .isEqualTo(Map.of(Column.ENTITY_ID, List.of("Nr"), Column.TAG, List.of("Tag")));
    assertThat(preview.rows())
        .hasSize(10)
        .startsWith(
            new ImportPreview.Row(
                4, List.of("=\"01\"", "a, b"), EntityRef.of("deal", "01"), List.of("a", "b")),
            new ImportPreview.Row(5, List.of("2", ""), null, List.of()));
    assertThat(Reading.of(file, options).result().preview()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Stock;as of May;;/sku;labels;shelf;bin/1;a;;/2;b;; | 2 | sku labels shelf bin
          Stock;/sku;labels/1;a, b, c/2;d, e/3;f            | 2 | sku labels
          ,labels,who/1,a,ann/2,b,bob                        | 1 | Column 1 labels who
          Stock, by shelf/sku;labels/1;"a/b"/2;c             | 2 | sku labels
          """)
  void theRealHeadingsAreOfferedThoughNoneIsKnown(String file, long line, String headings)
      throws IOException {
    ImportPreview preview = preview(file.replace('/', '\n'), CsvImport.DEFAULTS);

    assertThat(preview.headerLine()).isEqualTo(line);
    assertThat(String.join(" ", preview.headings())).isEqualTo(headings);
    assertThat(preview.rows()).extracting(row -> row.cells().get(0)).startsWith("1", "2");
  }

  @Test
  void aBlankHeadingIsMappedByItsPosition() throws IOException {
    assertThat(Reading.of(",tag\n7,a\n", DEALS.column(Column.ENTITY_ID, "Column 1")).taggings())
        .containsExactly("deal:7 a");
  }

  @Test
  void itNamesTheSplitThatListsNeed() throws IOException {
    String file = "sku,tags\n" + "1,a|b\n".repeat(3);

    assertThat(preview(file, DEALS.column(Column.TAG, "tags")).split()).isEqualTo("|");
    assertThat(preview(file, DEALS.column(Column.TAG, "tags").split("none")).split()).isNull();
  }

  @Test
  void optionsOverrideTheLayout() throws IOException {
    String file = "entity_id|tag\n1|old\n\ntag|entity_id\nnew|2\n";

    assertThat(Reading.of(file, DEALS.separator('|').headerLine(4)).taggings())
        .containsExactly("deal:2 new");
    assertThatThrownBy(() -> Reading.of(file, DEALS.separator('|').headerLine(2)))
        .hasMessageContaining("line 2, which has '1', 'old' and lacks entity_id, tag");
    assertThatThrownBy(() -> Reading.of(file, DEALS.separator('|').headerLine(3)))
        .hasMessageStartingWith("the file has no row on line 3");
    assertThatThrownBy(() -> Reading.of("entity_id,tag\n", DEALS.separator(';')))
        .hasMessageContaining("which has 'entity_id,tag'");
  }
}
