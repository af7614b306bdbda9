package dev.tagyard.engine.internal.files.csv;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.csv.TaggingFile.Request;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Imports one file. It reads a chunk of rows while the two before it are being committed, which
 * bounds its memory and lets other writes in between. While other tenants use the node, it takes
 * one small chunk at a time, for at most half of the time.
 */
final class Importer {
  private static final int CHUNK_TAGGINGS = 1_000;
  private static final int YIELDING_CHUNK_TAGGINGS = 50;
  private static final int CHUNK_CHARS = 1024 * 1024;
  private static final int CHUNKS_IN_FLIGHT = 2;

  /** With back-off, about half a minute. */
  private static final int MAX_RETRIES = 35;

  private final TaggingFile file;
  private final ImportDestination destination;
  private final ImportPace pace;
  private final ImportReport outcomes;
  private final boolean dryRun;
  private final Deque<List<Entry>> inFlight = new ArrayDeque<>();

  private Importer(
      TaggingFile file, CsvImport options, ImportDestination destination, ImportPace pace)
      throws IOException {
    this.pace = pace;
    this.file = file;
    this.destination = destination;
    this.outcomes = new ImportReport(file, options);
    this.dryRun = options.isDryRun();
  }

  /** Imports a file, and blocks until it is done. */
  static ImportResult run(
      TaggingFile file, CsvImport options, ImportDestination destination, ImportPace pace)
      throws IOException {
    file.requireImportable();
    return new Importer(file, options, destination, pace).run();
  }

  private ImportResult run() throws IOException {
    try {
      while (true) {
        boolean yields = pace.mustYield();
        List<Entry> chunk = readChunk(yields ? YIELDING_CHUNK_TAGGINGS : CHUNK_TAGGINGS);
        if (chunk.isEmpty()) {
          break;
        }
        awaitAllBut(CHUNKS_IN_FLIGHT - 1);
        submit(chunk);
        inFlight.add(chunk);
        if (yields) {
          pace.runThenPause(() -> awaitAllBut(0));
        }
      }
      awaitAllBut(0);
      return outcomes.result();
    } catch (Refusal refusal) {
      throw stopped(refusal);
    }
  }

  private List<Entry> readChunk(int mostTaggings) throws IOException {
    List<Entry> chunk = new ArrayList<>();
    int taggings = 0;
    int chars = 0;
    while (taggings < mostTaggings && chars < CHUNK_CHARS) {
      Optional<Row> row = nextRow();
      if (row.isEmpty()) {
        break;
      }
      Entry entry = read(row.get());
      chunk.add(entry);
      taggings += entry.request == null ? 1 : entry.request.row().apply().tags().size();
      chars += row.get().chars();
    }
    return chunk;
  }

  private Optional<Row> nextRow() throws IOException {
    try {
      return file.next();
    } catch (Refusal unreadable) {
      awaitAllBut(0); // So that the message can say how many rows were imported.
      throw unreadable;
    }
  }

  private Entry read(Row row) {
    var entry = new Entry(row);
    try {
      entry.request = file.read(row).orElse(null);
      entry.untagged = entry.request == null;
    } catch (Refusal refusal) {
      entry.outcome.completeExceptionally(refusal);
    }
    return entry;
  }

  private void submit(List<Entry> entries) {
    entries.stream()
        .filter(entry -> entry.request != null)
        .collect(groupingBy(entry -> entry.request().tenant()))
        .forEach(this::submit);
  }

  /** Waits for room in the tenant's queue, so that rows keep their order. */
  private void submit(TenantId tenant, List<Entry> entries) {
    List<ImportRow> rows = entries.stream().map(entry -> entry.request().row()).toList();
    for (int failures = 0; ; failures++) {
      try {
        Iterator<CompletableFuture<Applied>> results = destination.submit(tenant, rows).iterator();
        entries.forEach(entry -> entry.outcome = results.next());
        return;
      } catch (Refusal refusal) {
        if (refusal.code() != Code.OVERLOADED || failures == MAX_RETRIES) {
          throw refusal;
        }
        Await.backOff(failures);
      }
    }
  }

  private void awaitAllBut(int chunks) throws IOException {
    while (inFlight.size() > chunks) {
      for (Entry entry : inFlight.remove()) {
        awaitRow(entry);
      }
    }
  }

  private void awaitRow(Entry entry) throws IOException {
    if (entry.untagged) {
      outcomes.skip(entry.row);
      return;
    }
    try {
      outcomes.accept(entry.row, Await.result(entry.outcome));
    } catch (Refusal refusal) {
      switch (refusal.code()) {
        case OVERLOADED, STORE_UNAVAILABLE, OUTCOME_UNKNOWN -> throw refusal;
        default -> outcomes.reject(entry.row, refusal);
      }
    }
  }

  private Refusal stopped(Refusal cause) {
    if (dryRun || outcomes.lastLine() == 0) {
      return cause;
    }
    return cause
        .code()
        .refusal(
            "%s. Before that, the good rows up to line %d went in, and importing them again changes nothing",
            cause.detail(), outcomes.lastLine())
        .causedBy(cause);
  }

  /** A row being imported. It has no request if it has no tag, or could not be parsed. */
  private static final class Entry {
    final Row row;
    @Nullable Request request;
    boolean untagged;
    CompletableFuture<Applied> outcome = new CompletableFuture<>();

    Entry(Row row) {
      this.row = row;
    }

    Request request() {
      return requireNonNull(request);
    }
  }
}
