package dev.tagyard.engine.internal.files.csv;

import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.internal.query.selection.Slice;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ImporterTest {
  private static final String HEADER = "entity_type,entity_id,tag\n";

  private static String rows(int count, String tag) {
    return IntStream.range(0, count)
        .mapToObj(i -> "deal," + i + "," + tag + "\n")
        .collect(joining());
  }

  private final Deque<Boolean> neighbours = new ArrayDeque<>();
  private final List<String> steps = new ArrayList<>();
  private final ImportPace pace =
      new ImportPace() {
        @Override
        public boolean mustYield() {
          return Boolean.TRUE.equals(neighbours.poll());
        }

        @Override
        public void runThenPause(Slice slice) throws IOException {
          slice.run();
          steps.add("pause");
        }
      };

  private ImportResult run(String file, ImportDestination destination) throws IOException {
    return Importer.run(
        Reading.open(file, CsvImport.DEFAULTS), CsvImport.DEFAULTS, destination, pace);
  }

  @Test
  void rowsGoInSmallSlicesOnlyWhileOtherTenantsAreActive() throws IOException {
    neighbours.addAll(List.of(false, true, true));
    ImportResult result =
        run(
            HEADER + rows(2_000, "a"),
            (tenant, rows) -> {
              steps.add(rows.size() + " rows");
              return Reading.applied(rows);
            });

    assertThat(result.applied()).isEqualTo(2_000);
    assertThat(steps)
        .containsExactly("1000 rows", "50 rows", "pause", "50 rows", "pause", "900 rows");
  }

  @Test
  void rowsWaitOutAnOverloadedTenantAndKeepTheirOrder() throws IOException {
    var calls = new AtomicInteger();
    List<String> ids = new ArrayList<>();

    ImportResult result =
        run(
            HEADER + rows(2_500, "a"),
            (tenant, rows) -> {
              if (calls.incrementAndGet() % 2 == 1) {
                throw Code.OVERLOADED.refusal("busy");
              }
              rows.forEach(row -> ids.add(row.entity().id()));
              return Reading.applied(rows);
            });

    assertThat(result.applied()).isEqualTo(2_500);
    assertThat(ids).isEqualTo(IntStream.range(0, 2_500).mapToObj(Integer::toString).toList());
  }

  @Test
  void aStoreThatGoesAwayStopsTheImportAndSaysHowFarItCame() {
    var calls = new AtomicInteger();
    CompletableFuture<Applied> down = failedFuture(Code.STORE_UNAVAILABLE.refusal("it is down"));

    assertThatThrownBy(
            () ->
                run(
                    HEADER + rows(9_000, "a"),
                    (tenant, rows) ->
                        calls.incrementAndGet() == 1
                            ? Reading.applied(rows)
                            : Collections.nCopies(rows.size(), down)))
        .hasMessageStartingWith("it is down. Before that, the good rows up to line 1001 went in");
    assertThat(calls).hasValue(3);
  }

  @Test
  void theResultNamesAHundredProblemsAndTheRejectsFileAllOfThem() throws IOException {
    var rejects = new StringWriter();

    ImportResult result =
        Reading.of(
                HEADER + "deal,,a\n".repeat(150) + "deal,=x,ok,more\n",
                CsvImport.DEFAULTS.rejectsTo(rejects))
            .result();

    assertThat(result.rejected()).isEqualTo(151);
    assertThat(result.problems()).hasSize(100);
    assertThat(rejects.toString().lines())
        .hasSize(152)
        .startsWith(
            "rejected_line,rejected_code,rejected_detail,entity_type,entity_id,tag",
            "2,invalid-request,\"entity id is empty; give at least one character\",deal,,a");
    assertThat(Reading.of(rejects.toString().replace(",ok,more", ",ok")).taggings())
        .containsExactly("deal:=x ok");
  }
}
