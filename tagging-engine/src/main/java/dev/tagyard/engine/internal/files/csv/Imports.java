package dev.tagyard.engine.internal.files.csv;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportPreview;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.internal.files.dryrun.DryRuns;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.support.Activity;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.EntityWrites;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A node's imports, dry runs and previews. Each call blocks, and leaves its stream open. */
public record Imports(
    StoreHandle node,
    EntityWrites writes,
    DryRuns dryRuns,
    Activity activity,
    Scheduler scheduler) {
  /** Imports a file into a tenant or, if that is null, each row into the tenant that it names. */
  public ImportResult run(
      InputStream bytes, CsvImport options, @Nullable TenantId tenant, Actor actor)
      throws IOException {
    try (Reservation memory = memoryOf(tenant);
        var source = new TableFile(bytes)) {
      TaggingFile file = open(source, options, tenant, memory);
      ImportPace pace = ImportPace.of(activity, scheduler, tenant);
      if (!options.isDryRun()) {
        return Importer.run(file, options, Destination.of(writes, actor, options), pace);
      }
      try (DryRuns.DryRun dryRun = dryRuns.start(tenant)) {
        var unsent = new EntityWrites(dryRun.writer());
        return Importer.run(file, options, Destination.of(unsent, actor, options), pace);
      }
    }
  }

  public ImportPreview preview(InputStream bytes, CsvImport options, TenantId tenant)
      throws IOException {
    try (Reservation memory = memoryOf(tenant);
        var source = new TableFile(bytes)) {
      return Previews.of(open(source, options, tenant, memory));
    }
  }

  private TaggingFile open(
      TableFile source, CsvImport options, @Nullable TenantId tenant, Reservation memory)
      throws IOException {
    Table table = source.open(options, new HeaderSearch(options, tenant == null), memory::grow);
    return new TaggingFile(table, options, tenant, node.clock().now());
  }

  private Reservation memoryOf(@Nullable TenantId tenant) {
    return node.memory()
        .open(requireNonNullElse(tenant, TenantId.SYSTEM), MemoryBudget.Use.REQUESTS);
  }
}
