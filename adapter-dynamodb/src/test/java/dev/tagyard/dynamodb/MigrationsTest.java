package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.port.StoreFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MigrationsTest {
  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);
  private final List<String> ran = new ArrayList<>();

  @Test
  void thereIsOneStepForEachFormatAfterTheFirst() {
    sandbox.open();

    assertThat(later().steps()).hasSize(StoreFormat.CURRENT - 1);
    assertThat(format()).isEqualTo(StoreFormat.CURRENT);
  }

  @Test
  void laterStepsRunInOrderAndOnce() {
    sandbox.open();
    Migrations later = later(() -> ran.add("first"), () -> ran.add("second"));

    later.run(sandbox.table(), "the table");
    later.run(sandbox.table(), "the table");

    assertThat(ran).containsExactly("first", "second");
    assertThat(format()).isEqualTo(StoreFormat.CURRENT + 2);
  }

  @Test
  void aMigrationThatFailedResumesAtItsFailedStep() {
    sandbox.open();
    Runnable first = () -> ran.add("first");
    Runnable failing =
        () -> {
          throw sandbox.table().error("went away");
        };

    assertThatThrownBy(() -> later(first, failing).run(sandbox.table(), "the table"))
        .hasMessageContaining("went away");
    later(first, () -> ran.add("second")).run(sandbox.table(), "the table");

    assertThat(ran).containsExactly("first", "second");
  }

  @Test
  void aSlowNodeDoesNotLowerTheFormatThatANewerOneRecorded() {
    sandbox.open();
    int newer = StoreFormat.CURRENT + 2;
    Migrations overtaken = later(() -> sandbox.stampFormat(newer));

    assertThatThrownBy(() -> overtaken.run(sandbox.table(), "the table"))
        .hasMessageContaining("format " + newer);
    assertThat(format()).isEqualTo(newer);
  }

  private Migrations later(Runnable... steps) {
    Table table = sandbox.table();
    var fromFormatOne =
        new FormatOneMigration(table, new Journals(table), new KeyspaceRegistry(table));
    return new Migrations(
        Stream.concat(Migrations.all(fromFormatOne).steps().stream(), Stream.of(steps)).toList());
  }

  private long format() {
    return sandbox.table().get(Layout.FORMAT).join().orElseThrow().number(Migrations.VERSION);
  }
}
