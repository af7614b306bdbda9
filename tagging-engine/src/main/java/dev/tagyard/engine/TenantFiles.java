package dev.tagyard.engine;

import dev.tagyard.api.FilesApi;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.files.backup.Backups;
import dev.tagyard.engine.internal.files.check.Checker;
import dev.tagyard.engine.internal.files.csv.CsvExport;
import dev.tagyard.engine.internal.files.csv.Destination;
import dev.tagyard.engine.internal.files.csv.Importer;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** One tenant's import, export and check, in an embedded {@link Tagyard}. */
public final class TenantFiles implements FilesApi {
  private final Engine engine;
  private final TenantId tenant;
  private final Actor actor;

  TenantFiles(Engine engine, TenantId tenant, Actor actor) {
    this.engine = engine;
    this.tenant = tenant;
    this.actor = actor;
  }

  @Override
  public ImportResult importCsv(InputStream file, CsvImport options) throws IOException {
    return Importer.run(
        file,
        options,
        tenant,
        Destination.of(engine.entityWrites(), actor, options),
        engine.importPace(tenant));
  }

  @Override
  public ImportResult restore(InputStream backup) throws IOException {
    return Backups.restore(engine.storeHandle(), tenant, backup);
  }

  @Override
  public void export(Format format, OutputStream file) throws IOException {
    export(format, file, Progress.NONE);
  }

  /** Exports the tenant, and reports progress while reading it. */
  public void export(Format format, OutputStream file, Progress progress) throws IOException {
    var stored = new StoredTenant(engine.storeHandle(), tenant, progress);
    switch (format) {
      case NDJSON -> Backups.write(stored, file);
      case CSV -> CsvExport.write(engine.storeHandle(), stored, file);
    }
  }

  /** Recomputes the tenant's summaries, counts and indexes, and changes nothing. */
  public TenantCheck check(Progress progress) {
    return new Checker(engine.storeHandle(), progress).check(tenant);
  }
}
