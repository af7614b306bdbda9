package dev.tagyard.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.fault.WrappingFactory;
import dev.tagyard.sqlite.SqliteFactory;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluationTest {
  @TempDir Path disk;
  @TempDir Path out;
  private final StringWriter console = new StringWriter();

  @Test
  void itReportsEveryRowAndLeavesTheUsersFolderAsItWas() throws IOException {
    Path users = Files.writeString(disk.resolve("tags.db"), "not to be opened");

    assertThat(evaluate(new SqliteFactory(), "sqlite:" + users)).as("%s", console).isZero();

    assertThat(out.resolve("report.md"))
        .content()
        .containsPattern("\\| SQLite \\| 3\\..* \\| not run \\| 672 \\| [1-9][\\d,]+ \\|")
        .contains("| Apply | 2 |", "| Tags of an entity | 1 |", "| The same, from the index | 1 |")
        .containsPattern("\\| An event to another node \\| [\\d.,]+ / [\\d.,]+ \\|");
    assertThat(out.resolve("report.html"))
        .content()
        .contains("<figcaption>A burst of expiries: p50, ms</figcaption>")
        .doesNotContain("<script", "src=", "href=", "url(");
    assertThat(disk.toFile().list()).containsExactly("tags.db");
    assertThat(users).hasContent("not to be opened");
  }

  @Test
  void aStoreThatFailsIsReportedAsTextAndWithoutItsPassword() {
    StoreFactory leaky =
        new WrappingFactory(
            new SqliteFactory(),
            store -> {
              store.close();
              throw new IllegalStateException("<b>acme://ann:s3cret@db/tags?token=s3cret is down");
            });

    assertThat(evaluate(leaky, "sqlite")).isOne();

    assertThat(console.toString()).contains("SQLite failed: <b>acme://db/tags is down");
    assertThat(out.resolve("report.html"))
        .content()
        .contains("&lt;b>acme://db/tags is down")
        .doesNotContain("s3cret");
  }

  @ParameterizedTest
  @CsvSource({
    "mysql://ann:s3cret@db/tags, no adapter takes 'mysql...'",
    "--store=mysql://ann:s3cret@db, Unknown option",
    "--read-price=-1, a price is",
    "sqlite::memory:, on a disk"
  })
  void aWrongArgumentIsRefusedInOneLine(String argument, String cause) {
    assertThat(evaluate(new SqliteFactory(), argument)).isEqualTo(2);

    assertThat(console.toString()).hasLineCount(1).contains(cause).doesNotContain("s3cret");
  }

  private int evaluate(StoreFactory factory, String argument) {
    return EvaluateCommand.run(
        List.of(factory),
        new PrintWriter(console, true),
        "--no-contracts",
        "--scale=0.01",
        "--out=" + out,
        argument);
  }
}
