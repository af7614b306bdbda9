package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.domain.decision.EntityDecisions.Rules;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.internal.write.EntityWrites;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where an import's rows go. */
@FunctionalInterface
public interface Destination {
  /** Decides rows in order and gives the outcome of each, or refuses them all as overloaded. */
  List<CompletableFuture<Applied>> submit(TenantId tenant, List<ImportRow> rows);

  static Destination of(EntityWrites writes, Actor actor, CsvImport options) {
    Rules rules = options.firesRules() ? Rules.FIRE : Rules.SKIP;
    return (tenant, rows) -> writes.importRows(tenant, rows, actor, rules);
  }
}
