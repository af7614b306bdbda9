package dev.tagyard.contract.engine.file;

import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Period;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each row of a CSV file is applied as a request would be, and an export imports back. */
public interface CsvContract extends NodeContract {
  @Test
  default void aDryRunForetellsAnImportAndASecondImportChangesNothing(Tenant acme)
      throws IOException {
    String file =
        """
        entity_type,entity_id,tag,applied_at,ends_at,on_end
        deal,42,Hot,2019-03-04 10:11:12,,
        deal,42,hot,2020-01-01,,
        deal,42,was,2019-01-01,2020-01-01,keep
        deal,42,gone,,2020-01-01,
        """;

    ImportResult foretold = Archives.importCsv(acme, file, CsvImport.DEFAULTS.dryRun());
    assertThat(acme.entity(Archives.DEAL).join().tags()).isEmpty();
    ImportResult first = Archives.importCsv(acme, file, CsvImport.DEFAULTS);
    ImportResult second = Archives.importCsv(acme, file, CsvImport.DEFAULTS);

    assertThat(first)
        .usingRecursiveComparison()
        .ignoringFields("preview", "job")
        .isEqualTo(foretold);
    assertThat(List.of(first.applied(), first.unchanged())).containsExactly(2L, 1L);
    assertThat(first.problems())
        .extracting(ImportResult.Problem::code)
        .containsExactly(Code.INVALID_SCHEDULE);
    assertThat(List.of(second.applied(), second.unchanged())).containsExactly(0L, 3L);
    assertThat(Archives.export(acme, Format.CSV).lines().skip(1))
        .containsExactly(
            "deal,42,Hot,anonymous,2019-03-04T10:11:12Z,,,remove,",
            "deal,42,was,anonymous,2019-01-01T00:00:00Z,,2020-01-01T00:00:00Z,keep,");
  }

  @Test
  default void aTagsMonthCountsInTheOffsetOfTheRowsStart(Tenant acme) throws IOException {
    acme.tags().create(TagEdit.named("a").activeFor(Span.parse("P1M"))).join();
    String file = "entity_type,entity_id,tag,starts_at\ndeal,42,a,2031-03-01T00:00:00+01:00\n";

    Archives.importCsv(acme, file, CsvImport.DEFAULTS);

    assertThat(Archives.export(acme, Format.CSV))
        .contains(",2031-02-28T23:00:00Z,2031-03-31T23:00:00Z,");
  }

  @Test
  default void anExportImportsBackUnchangedWithoutWhatHasExpired(Nodes nodes, TestClock clock)
      throws IOException {
    Tagyard node = nodes.startQuiet();
    Tenant acme = node.tenant("acme");
    Apply awkward =
        Apply.tags("=1+1", "a,\"b\"").by("@ann").metadata(JsonText.of("{\"a\":\"\\n\"}"));
    acme.apply(EntityRef.of("deal", " -1;é "), awkward.activateAfter(Period.ofDays(9))).join();
    acme.apply(Archives.DEAL, Apply.tags("brief").activeFor(Period.ofDays(1))).join();
    clock.advance(Period.ofDays(2));

    String file = Archives.export(acme, Format.CSV);
    Archives.importCsv(node.tenant("other"), file, CsvImport.DEFAULTS);

    assertThat(file).hasLineCount(3).contains(",'=1+1,'@ann,");
    assertThat(Archives.export(node.tenant("other"), Format.CSV)).isEqualTo(file);
    assertThat(Archives.importCsv(acme, file, CsvImport.DEFAULTS).unchanged()).isEqualTo(2);
  }

  @Test
  default void anExportImportsBackTheSameWhateverTheTagsDefaults(Nodes nodes) throws IOException {
    Tagyard node = nodes.startQuiet();
    Tenant other = node.tenant("other");
    Span week = Span.parse("P7D");
    other
        .tags()
        .create(TagEdit.named("a").activateAfter(week).activeFor(week).onEnd(OnEnd.KEEP))
        .join();
    node.tenant("acme").apply(Archives.DEAL, Apply.tags("a")).join();

    String file = Archives.export(node.tenant("acme"), Format.CSV);
    Archives.importCsv(other, file, CsvImport.DEFAULTS);

    assertThat(Archives.export(other, Format.CSV)).isEqualTo(file);
  }

  @Test
  default void anExportHoldsTheTaggingsOfWhatASearchFinds(Tenant acme) throws IOException {
    acme.tags().create(TagEdit.named("vehicle")).join();
    acme.tags().create(TagEdit.named("suv").parent("vehicle")).join();
    Archives.importCsv(
        acme,
        """
        entity_type,entity_id,tag,tagger,starts_at
        deal,1,suv,ann,
        deal,1,due,bob,2999-01-01
        deal,2,vehicle,bob,
        deal,3,due,bob,2999-01-01
        car,4,size:s,ann,
        """,
        CsvImport.DEFAULTS);

    assertThat(exported(acme, Search.where("vehicle AND NOT due")))
        .containsExactlyInAnyOrder("1 suv", "1 due", "2 vehicle");
    assertThat(exported(acme, Search.where("NOT vehicle"))).containsExactly("4 size:s");
    assertThat(exported(acme, Search.where("s*").by("ann").ofType("deal")))
        .containsExactly("1 suv");
    assertThat(exported(acme, Search.everything().by("bob")))
        .containsExactly("1 due", "2 vehicle", "3 due");
  }

  private static Stream<String> exported(Tenant tenant, Search search) throws IOException {
    var file = new ByteArrayOutputStream();
    tenant.files().exportCsv(CsvExport.DEFAULTS.matching(search), file);
    return file.toString(StandardCharsets.UTF_8)
        .lines()
        .skip(1)
        .map(row -> row.split(",", -1))
        .map(cells -> cells[1] + " " + cells[2]);
  }

  @Test
  default void rowsSetOffRulesUnlessToldNotTo(Tenant acme) throws IOException {
    awaitJob(acme, acme.rules().save(Rule.on("suv", Trigger.gained("suv"), Action.apply("car"))));
    CsvImport deals = CsvImport.DEFAULTS.type("deal");

    Archives.importCsv(acme, "entity_id,tag\n1,suv", deals);
    Archives.importCsv(acme, "entity_id,tag\n2,suv", deals.noRules());

    assertThat(acme.entity(EntityRef.of("deal", "1")).join().tagNames())
        .containsExactly("car", "suv");
    assertThat(acme.entity(EntityRef.of("deal", "2")).join().tagNames()).containsExactly("suv");
  }

  @Test
  default void aRulesRowIsLeftToThatRuleAndRejectedWhereThereIsNone(Tenant acme)
      throws IOException {
    awaitJob(acme, acme.rules().save(Rule.on("suv", Trigger.gained("suv"), Action.apply("car"))));
    acme.apply(Archives.DEAL, Apply.tags("suv")).join();
    String file = Archives.export(acme, Format.CSV);

    ImportResult result =
        Archives.importCsv(
            acme,
            file
                + """
                deal,42,car,rule:suv,,,2999-01-01,,
                deal,43,car,rule:suv,,,,,
                deal,42,van,rule:suv,,,,,
                deal,42,car,rule:van,,,,,
                """,
            CsvImport.DEFAULTS);

    assertThat(List.of(result.applied(), result.unchanged(), result.skipped()))
        .containsExactly(0L, 2L, 2L);
    assertThat(result.warnings())
        .extracting(ImportResult.Warning::code)
        .containsExactly("rule-tagging");
    assertThat(result.problems())
        .hasSize(2)
        .allSatisfy(problem -> assertThat(problem.detail()).contains("reserved for a rule"));
    assertThat(Archives.export(acme, Format.CSV)).isEqualTo(file);
  }

  @Test
  default void aSystemTagWhoseNameMeansAnotherTagHereIsExportedByItsId(Nodes nodes)
      throws IOException {
    Tagyard node = nodes.startQuiet();
    Tenant acme = node.tenant("acme");
    acme.tags().create(TagEdit.named("vip")).join();
    String id = node.system().tags().declare(TagEdit.named("vip")).join().id().value();
    node.system().tags().declare(TagEdit.labelled("Gold")).join();
    acme.apply(Archives.DEAL, Apply.tags(id, "gold")).join();

    String file = Archives.export(acme, Format.CSV);

    assertThat(file).contains("," + id + ",", ",Gold,");
    assertThat(Archives.importCsv(acme, file, CsvImport.DEFAULTS).unchanged()).isEqualTo(2);
  }
}
