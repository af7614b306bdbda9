package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.domain.tagging.ImportRow;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where an import's rows go. */
@FunctionalInterface
interface ImportDestination {
  /** Decides rows in order and gives the outcome of each, or refuses them all as overloaded. */
  List<CompletableFuture<Applied>> submit(TenantId tenant, List<ImportRow> rows);
}
