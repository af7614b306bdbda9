package dev.tagyard.engine.internal.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.internal.support.Activity;
import dev.tagyard.engine.internal.support.async.ManualScheduler;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What an import makes of a file, when every row that it hands on is applied. */
record Reading(List<ImportRow> rows, ImportResult result) {
  static final TenantId TENANT = TenantId.of("acme");
  static final Instant NOW = Instant.parse("2026-06-15T12:00:00Z");

  static Reading of(String file) throws IOException {
    return of(file, CsvImport.DEFAULTS);
  }

  static Reading of(String file, CsvImport options) throws IOException {
    return of(new ByteArrayInputStream(file.getBytes(UTF_8)), options);
  }

  static Reading of(InputStream file, CsvImport options) throws IOException {
    List<ImportRow> rows = new ArrayList<>();
    ImportResult result =
        Importer.run(
            open(file, options),
            options,
            (tenant, chunk) -> {
              rows.addAll(chunk);
              return applied(chunk);
            },
            ImportPace.of(new Activity(() -> 0), new ManualScheduler(), TENANT));
    return new Reading(rows, result);
  }

  static TaggingFile open(String file, CsvImport options) throws IOException {
    return open(new ByteArrayInputStream(file.getBytes(UTF_8)), options);
  }

  static TaggingFile open(InputStream file, CsvImport options) throws IOException {
    Table table = new TableFile(file).open(options, new HeaderSearch(options, false), bytes -> {});
    return new TaggingFile(table, options, TENANT, NOW);
  }

  static List<CompletableFuture<Applied>> applied(List<ImportRow> rows) {
    return rows.stream()
        .map(row -> completedFuture(new Applied(row.apply().tags().size(), 0)))
        .toList();
  }

  /** Each tagging as {@code deal:1 Hot Lead}. */
  List<String> taggings() {
    return rows.stream()
        .flatMap(row -> row.apply().tags().stream().map(tag -> row.entity() + " " + tag.typed()))
        .toList();
  }

  /** Each warning as {@code its-code: its detail}. */
  List<String> warnings() {
    return result.warnings().stream().map(each -> each.code() + ": " + each.detail()).toList();
  }

  /** Each problem as {@code 3: its detail}. */
  List<String> problems() {
    return result.problems().stream().map(each -> each.line() + ": " + each.detail()).toList();
  }
}
