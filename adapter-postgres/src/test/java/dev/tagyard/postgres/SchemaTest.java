package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SchemaTest {
  private static final String ADD_NOTES = "CREATE TABLE notes (note text);";
  private static final String ADD_A_NOTE = "INSERT INTO notes SELECT name FROM tags;";
  private static final int CURRENT = StoreFormat.CURRENT;

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final Admin admin = new Admin(sandbox.url());

  @BeforeEach
  void storeATag() {
    try (Store store = sandbox.open()) {
      new TestTenant(store, TenantId.of("acme")).draft().put(Samples.tag(1, "hot")).commit();
    }
  }

  @AfterEach
  void removeSandbox() {
    admin.close();
    sandbox.close();
  }

  @Test
  void aLaterReleaseTakesItsStepsInOrderAndOnceEvenFromSeveralNodes() {
    Runnable node =
        () -> {
          try (var own = new Admin(sandbox.url())) {
            own.schema().upgrade(stepsAnd(ADD_NOTES + "PERFORM pg_sleep(0.2);", ADD_A_NOTE));
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(node, task -> new Thread(task).start()))
        .limit(3)
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(admin.column("SELECT note FROM notes")).containsExactly("hot");
    assertThat(format()).isEqualTo(CURRENT + 2);
    assertThatThrownBy(sandbox::open).hasMessageContaining("format " + (CURRENT + 2));
  }

  @Test
  void aStepThatFailsIsUndoneAndCanBeTakenAgain() {
    assertThatThrownBy(
            () -> admin.schema().upgrade(stepsAnd(ADD_NOTES, ADD_A_NOTE + "DROP TABLE x;")))
        .isInstanceOf(StoreException.class);
    assertThat(format()).isEqualTo(CURRENT + 1);

    admin.schema().upgrade(stepsAnd(ADD_NOTES, ADD_A_NOTE));

    assertThat(admin.column("SELECT note FROM notes")).containsExactly("hot");
  }

  @Test
  void allTextSortsByBytesWhateverTheDatabasesLocale() {
    assertThat(
            admin.column(
                """
                SELECT DISTINCT collation_name FROM information_schema.columns
                WHERE table_schema = current_schema AND udt_name IN ('text', '_text')"""))
        .containsExactly("C");
  }

  private int format() {
    return Integer.parseInt(admin.column("SELECT version FROM store_format").get(0));
  }

  private static List<String> stepsAnd(String... later) {
    return Stream.concat(Schema.steps().stream(), Stream.of(later)).toList();
  }
}
