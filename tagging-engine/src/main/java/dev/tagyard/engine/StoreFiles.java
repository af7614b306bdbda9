package dev.tagyard.engine;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.StoreFollower;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.file.TenantCopy;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.files.backup.Copier;
import dev.tagyard.engine.internal.files.check.Checker;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Import, copy and check for all of a store's tenants. Calls block, as those of {@link TenantFiles}
 * do.
 */
public final class StoreFiles {
  private final Engine engine;

  StoreFiles(Engine engine) {
    this.engine = engine;
  }

  /** Imports a file whose {@code tenant} column says where each row goes. */
  public ImportResult importCsv(InputStream file, CsvImport options) throws IOException {
    return engine.imports().run(file, options, null, Actor.ANONYMOUS);
  }

  /**
   * A dry run for the command line, which declares its configured system tags before an import.
   *
   * @param tenant null if each row names its own
   */
  @Internal
  public ImportResult dryRunWith(
      List<TagEdit> systemTags, InputStream file, CsvImport options, @Nullable TenantId tenant)
      throws IOException {
    return engine.imports().dryRun(file, options.dryRun(), tenant, Actor.ANONYMOUS, systemTags);
  }

  /**
   * Copies the system's records and every tenant, with their ids and events, and reports each as it
   * is done. It never replaces a whole tenant, so it can be run again after an interruption. Build
   * both sides {@linkplain Tagyard.Builder#withoutBackgroundWork without background work}.
   */
  public void copyTo(Tagyard target, Progress progress, Consumer<TenantCopy> report) {
    Copier.once(engine.storeHandle(), target.engine().storeHandle(), progress).catchUp(report);
  }

  /**
   * Starts a copy that can be kept up to date. It resumes the tenants that an earlier copy left in
   * the target. Nothing else may write to the target meanwhile.
   */
  public StoreFollower followInto(Tagyard target, Progress progress) {
    return Copier.following(engine.storeHandle(), target.engine().storeHandle(), progress);
  }

  /** Checks the system's records and every tenant, and reports each as it is done. */
  public void check(Progress progress, Consumer<TenantCheck> report) {
    new Checker(engine.storeHandle(), progress).checkAll(report);
  }
}
