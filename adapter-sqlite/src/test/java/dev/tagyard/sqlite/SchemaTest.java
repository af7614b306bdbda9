package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreFormat;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaTest {
  private static final Schema.Step ADD_NOTES =
      new Schema.Step(StoreFormat.CURRENT + 1, "CREATE TABLE notes AS SELECT name FROM tags");

  private Path file;

  @BeforeEach
  void restoreTheSampleOfFormat1(@TempDir Path folder) throws Exception {
    file = folder.resolve("sample.db");
    try (Session session = session()) {
      session.script(new FormatTest().sampleOf(1));
    }
  }

  @Test
  void aNewFileHasTheSchemaThatAnOldOneIsBroughtTo() throws SQLException {
    Work<List<String>> definitions =
        session ->
            session.query("SELECT sql FROM sqlite_schema ORDER BY name", row -> row.getString(1));

    try (Database fresh = Database.inMemory();
        Database old = Database.inFile(file, Duration.ZERO)) {
      assertThat(fresh.read(definitions).join()).isEqualTo(old.read(definitions).join());
    }
  }

  @Test
  void thereIsOneStepForEachFormat() {
    assertThat(Schema.CURRENT.steps())
        .map(Schema.Step::format)
        .isEqualTo(IntStream.rangeClosed(1, StoreFormat.CURRENT).boxed().toList());
  }

  @Test
  void laterStepsRunOnceAndInOrder() throws SQLException {
    var addOne = new Schema.Step(ADD_NOTES.format() + 1, "INSERT INTO notes VALUES ('one more')");

    migrate(ADD_NOTES, addOne);
    migrate(ADD_NOTES, addOne);

    assertThat(number("SELECT count(*) FROM notes"))
        .isEqualTo(number("SELECT count(*) FROM tags") + 1);
    assertThatThrownBy(() -> SqliteStore.open(file))
        .hasMessageContaining("holds format " + addOne.format());
  }

  @Test
  void aMigrationThatFailsChangesNothing() throws SQLException {
    var broken = new Schema.Step(ADD_NOTES.format() + 1, "DELETE FROM tags; DROP TABLE absent");

    assertThatThrownBy(() -> migrate(ADD_NOTES, broken)).hasMessageContaining("absent");

    assertThat(number("SELECT count(*) FROM sqlite_schema WHERE name = 'notes'")).isZero();
    try (Store store = SqliteStore.open(file)) {
      FormatSample.assertHeldBy(store);
    }
  }

  private void migrate(Schema.Step... later) throws SQLException {
    var schema =
        new Schema(Stream.concat(Schema.CURRENT.steps().stream(), Stream.of(later)).toList());
    try (Session session = session()) {
      schema.prepare(session, "the sample");
    }
  }

  private long number(String sql) throws SQLException {
    try (Session session = session()) {
      return session.number(sql);
    }
  }

  private Session session() throws SQLException {
    return Session.open(file.toString(), Duration.ZERO);
  }
}
