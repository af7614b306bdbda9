package dev.tagyard.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class KeyspaceTest {
  @Test
  void aNumberThatAPurgeWouldMissIsRefused() {
    assertThat(Keyspace.records(127, "notes", Keyspace.Part.TEXT).number()).isEqualTo(127);
    for (int number : List.of(0, 128)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Keyspace.records(number, "notes", Keyspace.Part.TEXT))
          .withMessageContaining("from 1 to 127");
    }
  }

  @Test
  void aNameThatCouldRunIntoAnotherKeyIsRefused() {
    for (String name : List.of("", "tags#acme", "_head", "n".repeat(33))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Keyspace.records(100, name, Keyspace.Part.TEXT))
          .withMessageContaining("'" + name + "'");
    }
  }
}
