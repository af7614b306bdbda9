package dev.tagyard.app.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.sqlite.SqliteStore;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectsFileTest {
  @Test
  void pastItsLimitItEndsWithAWholeRowAndSaysSo(@TempDir Path folder) throws IOException {
    String file = "entity_type,entity_id,tag,note\n" + "deal,,a,\"two\r\nlines\"\n".repeat(5);
    try (Tagyard node = Tagyard.on(SqliteStore.open("sqlite:" + folder.resolve("a.db"))).build();
        var rejects = new RejectsFile(100)) {
      ImportResult result =
          node.tenant("acme")
              .files()
              .importCsv(
                  new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)),
                  CsvImport.DEFAULTS.rejectsTo(rejects));

      assertThat(result.rejected()).isEqualTo(5);
      assertThat(new BufferedReader(rejects.read()).lines()).hasSize(3).endsWith("lines\"");
      assertThat(rejects.warningsWith(result))
          .extracting(ImportResult.Warning::code)
          .containsExactly("rejects-cut");
    }
  }
}
