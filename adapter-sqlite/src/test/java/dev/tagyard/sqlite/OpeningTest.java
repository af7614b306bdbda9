package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpeningTest {
  private static final TenantId ACME = TenantId.of("acme");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "postgresql://ann:secret@db/tags, does not start with sqlite:",
    "sqlite://ann:secret@db/tags, has a host",
    "sqlite:, names no file",
    "sqlite::memory, names no file",
    "sqlite:tags.db?password=secret, takes no parameters"
  })
  void aWrongUrlIsRefusedWithoutBeingRepeated(String url, String cause) {
    assertThatThrownBy(() -> SqliteStore.open(url))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aFileNameIsTakenAsItIsAndClosingLeavesOneFile() throws IOException {
    Path file = folder.resolve("my tags #1 %41?mode=ro.db");

    try (Store store = SqliteStore.open(file)) {
      new TestTenant(store, ACME).draft().oneOfEach(1).commit();
      store.repository().head(ACME).join();
    }

    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).containsExactly(file);
    }
  }

  @ParameterizedTest
  @CsvSource({",rw-------", "rw-r--r--,rw-------", "rw-rw----,rw-rw----"})
  void theFilesAreForTheirOwnerUnlessSharedWithJustAGroup(@Nullable String before, String after)
      throws IOException {
    Path file = folder.resolve("tags.db");
    if (before != null) {
      SqliteStore.open(file).close();
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(before));
    }

    try (Store store = SqliteStore.open(file)) {
      new TestTenant(store, ACME).draft().oneOfEach(1).commit();

      for (String name : List.of("tags.db", "tags.db-wal", "tags.db-shm")) {
        assertThat(Files.getPosixFilePermissions(folder.resolve(name)))
            .as(name)
            .isEqualTo(PosixFilePermissions.fromString(after));
      }
    }
  }

  @Test
  void aPlaceThatCannotHoldTheStoreIsNamedWithTheCause() throws IOException {
    Path text = Files.writeString(folder.resolve("tags.csv"), "type,id,tag\n".repeat(100));

    assertRefused(folder, "it is a folder");
    assertRefused(folder.resolve("absent/tags.db"), "its folder does not exist");
    assertRefused(text, "not an SQLite database");
    assertThat(text).hasContent("type,id,tag\n".repeat(100));
  }

  @Test
  void anotherProgramsDatabaseIsLeftUntouched() throws SQLException, IOException {
    Path file = folder.resolve("notes.db");
    try (Session session = Session.open(file.toString(), Duration.ZERO)) {
      session.script("CREATE TABLE notes (text)");
    }
    byte[] before = Files.readAllBytes(file);
    var shared = PosixFilePermissions.fromString("rw-r--r--");
    Files.setPosixFilePermissions(file, shared);

    assertRefused(file, "belongs to another program");

    assertThat(file).hasBinaryContent(before);
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(shared);
  }

  @Test
  void theWriterFlushesAWriteAheadLogAtEachCommit() {
    try (Database database = Database.inFile(folder.resolve("tags.db"), Duration.ZERO)) {
      String settings =
          "SELECT journal_mode || ' ' || synchronous FROM pragma_journal_mode, pragma_synchronous";

      assertThat(database.write(session -> session.query(settings, row -> row.getString(1))).join())
          .containsExactly("wal 2");
    }
  }

  @Test
  void storesInMemoryWorkAndShareNothing() {
    try (Store first = SqliteStore.inMemory();
        Store second = SqliteStore.open("sqlite::memory:")) {
      FormatSample.writeTo(first);

      FormatSample.assertHeldBy(first);
      assertThat(second.repository().tenants(null, 10).join()).isEmpty();
    }
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> SqliteStore.open(file))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll(file.toString(), cause)
        .hasMessageNotContaining("\n");
  }
}
