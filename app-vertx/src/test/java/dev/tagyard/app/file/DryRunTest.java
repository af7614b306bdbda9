package dev.tagyard.app.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.sqlite.SqliteStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DryRunTest {
  private static final Clock NOW =
      Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC);
  private static final List<String> TAGS =
      List.of("hot", "cold", "warm", "lukewarm", "suv", "car", "size:s", "size:m", "");
  private static final List<String> ENDS =
      List.of("", "", "2031-01-01", "2032-01-01", "2020-01-01");

  /** Few entities and taggers, so that rows repeat and undo each other across many commits. */
  private static String rows(Random random, int count, int freeTags) {
    var file = new StringBuilder("entity_id,tag,tagger,ends_at\n");
    for (int i = 0; i < count; i++) {
      String tag =
          random.nextInt(3) == 0
              ? "t" + random.nextInt(freeTags)
              : TAGS.get(random.nextInt(TAGS.size()));
      file.append(
          "%d,%s,u%d,%s\n"
              .formatted(
                  random.nextInt(60),
                  tag,
                  random.nextInt(2),
                  ENDS.get(random.nextInt(ENDS.size()))));
    }
    return file.toString();
  }

  private static ImportResult run(Tenant tenant, String file, CsvImport options)
      throws IOException {
    return tenant
        .files()
        .importCsv(new ByteArrayInputStream(file.getBytes(UTF_8)), options.type("deal"));
  }

  @Test
  void itGivesTheImportsResultAndLeavesNoTrace(@TempDir Path folder) throws IOException {
    var random = new Random(15);
    try (Tagyard node =
        Tagyard.on(SqliteStore.open("sqlite:" + folder.resolve("a.db")))
            .clock(NOW)
            .withoutBackgroundWork()
            .build()) {
      Tenant acme = node.tenant("acme");
      acme.setPolicy(TenantPolicy.DEFAULT.maxTags(300).maxTagsPerEntity(14).singleValued("size"))
          .join();
      for (String name : List.of("hot", "cold")) {
        acme.tags().create(TagEdit.named(name).group("heat")).join();
      }
      acme.tags().create(TagEdit.named("warm").group("heat").aliases(List.of("lukewarm"))).join();
      acme.rules().save(Rule.on("suv", Trigger.gained("suv"), Action.apply("car"))).join();
      run(acme, rows(random, 300, 10), CsvImport.DEFAULTS);
      String before = Archives.export(acme, Format.NDJSON);
      String file = rows(random, 3_500, 900);
      var foretoldRejects = new StringWriter();
      var rejects = new StringWriter();

      ImportResult foretold =
          run(acme, file, CsvImport.DEFAULTS.dryRun().rejectsTo(foretoldRejects));
      assertThat(Archives.export(acme, Format.NDJSON)).isEqualTo(before);
      ImportResult result = run(acme, file, CsvImport.DEFAULTS.rejectsTo(rejects));

      assertThat(foretold)
          .usingRecursiveComparison()
          .ignoringFields("preview", "job")
          .isEqualTo(result);
      assertThat(foretoldRejects).hasToString(rejects.toString());
      assertThat(
              List.of(result.applied(), result.unchanged(), result.skipped(), result.createdTags()))
          .allMatch(figure -> figure > 100);
      assertThat(result.problems())
          .extracting(ImportResult.Problem::code)
          .contains(Code.INVALID_SCHEDULE);
      assertThat(rejects.toString()).contains("300", "14");
    }
  }
}
