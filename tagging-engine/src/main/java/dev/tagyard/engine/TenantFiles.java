package dev.tagyard.engine;

import dev.tagyard.domain.Refusal;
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

/**
 * One tenant to and from files. Each call streams in bounded memory, blocks until it is done,
 * leaves its stream open, and refuses by throwing a {@link Refusal}.
 */
public final class TenantFiles {
  private final Engine engine;
  private final TenantId tenant;
  private final Actor actor;

  TenantFiles(Engine engine, TenantId tenant, Actor actor) {
    this.engine = engine;
    this.tenant = tenant;
    this.actor = actor;
  }

  /**
   * Applies each row as a request would be. Good rows go in, and bad ones are named in the result.
   * A refusal partway through a file says how far the import came.
   */
  public ImportResult importCsv(InputStream file, CsvImport options) throws IOException {
    return Importer.run(
        file, options, tenant, Destination.of(engine.entityWrites(), actor, options));
  }

  /**
   * Restores a backup into this tenant, which must be empty or half restored. It is all or none,
   * and the tenant is not served meanwhile. Its webhooks are paused.
   */
  public ImportResult restore(InputStream backup) throws IOException {
    return Backups.restore(engine.storeHandle(), tenant, backup);
  }

  /**
   * Writes the tenant out as it was at one sequence, even if it is in use. It is read into a
   * temporary file first.
   */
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
