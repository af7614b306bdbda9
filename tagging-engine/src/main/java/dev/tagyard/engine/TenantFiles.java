package dev.tagyard.engine;

import dev.tagyard.api.FilesApi;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportPreview;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.files.backup.Backups;
import dev.tagyard.engine.internal.files.check.Checker;
import dev.tagyard.engine.internal.files.csv.Exporter;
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
    return engine.imports().run(file, options, tenant, actor);
  }

  @Override
  public ImportPreview preview(InputStream file, CsvImport options) throws IOException {
    return engine.imports().preview(file, options, tenant);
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
    switch (format) {
      case NDJSON -> Backups.write(stored(progress), file);
      case CSV -> exportCsv(CsvExport.DEFAULTS, file, progress);
    }
  }

  @Override
  public void exportCsv(CsvExport options, OutputStream file) throws IOException {
    exportCsv(options, file, Progress.NONE);
  }

  /** Exports taggings, and reports progress while reading the tenant. */
  public void exportCsv(CsvExport options, OutputStream file, Progress progress)
      throws IOException {
    Exporter.write(engine.storeHandle(), engine.catalogs(), stored(progress), options, file);
  }

  /** Recomputes the tenant's summaries, counts and indexes, and changes nothing. */
  public TenantCheck check(Progress progress) {
    return new Checker(engine.storeHandle(), progress).check(tenant);
  }

  private StoredTenant stored(Progress progress) {
    return new StoredTenant(engine.storeHandle(), tenant, progress);
  }
}
