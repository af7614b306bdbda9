package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationTest {
  private Path file;

  @BeforeEach
  void restoreTheSampleOfFormat1(@TempDir Path folder) throws Exception {
    file = folder.resolve("sample.db");
    try (Session session = Session.open(file.toString(), Duration.ZERO)) {
      session.script(new FormatTest().sampleOf(1));
    }
  }

  @Test
  void aNewFileHasTheSchemaThatAnOldOneIsBroughtTo() {
    Work<List<String>> definitions =
        session ->
            session.query("SELECT sql FROM sqlite_schema ORDER BY name", row -> row.getString(1));

    try (Database fresh = Database.inMemory();
        Database old = Database.inFile(file, Duration.ZERO)) {
      assertThat(fresh.read(definitions).join()).isEqualTo(old.read(definitions).join());
    }
  }
}
