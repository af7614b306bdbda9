package dev.tagyard.engine.internal.files.csv;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.decision.EntityDecisions;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportPreview;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.internal.background.ImportJob;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.dryrun.DryRuns;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.support.Activity;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.EntityWrites;
import dev.tagyard.engine.internal.write.Writer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's imports, dry runs and previews. Each call blocks, and leaves its stream open. */
public record Imports(
    StoreHandle node, Writer writer, DryRuns dryRuns, Activity activity, Scheduler scheduler) {
  private static final System.Logger LOG = System.getLogger(Imports.class.getName());

  /** Imports a file into a tenant or, if that is null, each row into the tenant that it names. */
  public ImportResult run(
      InputStream bytes, CsvImport options, @Nullable TenantId tenant, Actor actor)
      throws IOException {
    if (options.isDryRun()) {
      return dryRun(bytes, options, tenant, actor, List.of());
    }
    try (Reservation memory = memoryOf(tenant);
        var source = new TableFile(bytes)) {
      return runAsJob(open(source, options, tenant, memory), options, actor, paceOf(tenant));
    }
  }

  /** What the import would do once these system tags had been declared. */
  public ImportResult dryRun(
      InputStream bytes,
      CsvImport options,
      @Nullable TenantId tenant,
      Actor actor,
      List<TagEdit> systemTags)
      throws IOException {
    try (Reservation memory = memoryOf(tenant);
        var source = new TableFile(bytes)) {
      TaggingFile file = open(source, options, tenant, memory);
      try (DryRuns.DryRun dryRun = dryRuns.start(tenant)) {
        systemTags.forEach(tag -> dryRun.declareSystemTag(tag, actor));
        var unsent = new EntityWrites(dryRun.writer());
        return Importer.run(
            file,
            options,
            (to, rows) -> unsent.importRows(to, rows, actor, rulesOf(options), null),
            paceOf(tenant));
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

  private ImportResult runAsJob(TaggingFile file, CsvImport options, Actor actor, ImportPace pace)
      throws IOException {
    var job = new ImportJob(writer, node.clock(), actor);
    var writes = new EntityWrites(writer);
    ImportDestination destination =
        (tenant, rows) -> {
          var outcomes =
              writes.importRows(
                  tenant, rows, actor, rulesOf(options), Await.result(job.beforeRows(tenant)));
          job.afterRows(tenant, rows.size());
          return outcomes;
        };
    Job.Status status = Job.Status.FAILED;
    try {
      ImportResult result = Importer.run(file, options, destination, pace);
      status = Job.Status.DONE;
      return result.withJob(job.id());
    } catch (Refusal refusal) {
      String id = job.id();
      throw id == null
          ? refusal
          : refusal
              .code()
              .refusal("%s. To take the import back, undo the job %s", refusal.detail(), id)
              .causedBy(refusal);
    } finally {
      end(job, status);
    }
  }

  /**
   * The rows are in, whether or not this succeeds. A job that is not ended soon fails by itself.
   */
  private static void end(ImportJob job, Job.Status status) {
    try {
      job.tenants().forEach(tenant -> Await.result(job.end(tenant, status)));
    } catch (Refusal refusal) {
      LOG.log(System.Logger.Level.WARNING, "the end of " + job.id() + " was not recorded", refusal);
    }
  }

  private static EntityDecisions.Rules rulesOf(CsvImport options) {
    return options.firesRules() ? EntityDecisions.Rules.FIRE : EntityDecisions.Rules.SKIP;
  }

  private TaggingFile open(
      TableFile source, CsvImport options, @Nullable TenantId tenant, Reservation memory)
      throws IOException {
    Table table = source.open(options, new HeaderSearch(options, tenant == null), memory::grow);
    return new TaggingFile(table, options, tenant, node.clock().now());
  }

  private ImportPace paceOf(@Nullable TenantId tenant) {
    return ImportPace.of(activity, scheduler, tenant);
  }

  private Reservation memoryOf(@Nullable TenantId tenant) {
    return node.memory()
        .open(requireNonNullElse(tenant, TenantId.SYSTEM), MemoryBudget.Use.REQUESTS);
  }
}
