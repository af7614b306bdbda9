package dev.tagyard.engine.internal.files.dryrun;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.decision.TagDecisions;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.DueHints;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.write.BatchPlanner;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitStore;
import dev.tagyard.engine.internal.write.Loader;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Makes writers whose commits go to a temporary file, which later decisions read over the store. A
 * dry run is therefore the real write, by the same code, and nothing of it can differ.
 */
public record DryRuns(
    StoreHandle node,
    Catalogs catalogs,
    Scheduler scheduler,
    Executor workers,
    Executor ruleWorkers) {
  /** A local file takes large commits, whatever the store behind it does. */
  private static final int COMMIT_BUDGET = 4_000;

  /** One dry run. Closing it forgets what it wrote. */
  public static final class DryRun implements AutoCloseable {
    private final Writer writer;
    private final UnsentWrites writes;

    private DryRun(Writer writer, UnsentWrites writes) {
      this.writer = writer;
      this.writes = writes;
    }

    public Writer writer() {
      return writer;
    }

    public void declareSystemTag(TagEdit tag, Actor actor) {
      Await.result(
          writer.submit(
              TenantId.SYSTEM,
              Command.alone(builder -> TagDecisions.declare(builder.draft(), tag, actor))));
    }

    @Override
    public void close() {
      try (writes) {
        Await.result(writer.drain());
      }
    }
  }

  private record Overlay(TagRepository repository, EventPublisher events, Pace pace)
      implements Store {
    @Override
    public void close() {}
  }

  /** Its memory is charged to the tenant, or to the system if it writes to many. */
  public DryRun start(@Nullable TenantId tenant) {
    var writes = new UnsentWrites(new Spool(node, requireNonNullElse(tenant, TenantId.SYSTEM)));
    var repository = new OverlayRepository(node.repository(), writes, workers);
    var bulk = new BulkReads(new Overlay(repository, node.events(), node.pace()), node.memory());
    var sources = new Loader.Sources(repository, bulk, new DocumentStore(repository, node.ids()));
    Catalogs own = catalogs.withTagsOf(repository);
    return new DryRun(
        new Writer(
            new CommitStore.OnPorts(repository, new DueHints(repository, node.ids()), node.log()),
            new BatchPlanner(
                sources, node.memory(), own, node.clock(), node.ids(), workers, ruleWorkers),
            own,
            node.clock(),
            node.ids(),
            scheduler,
            workers,
            COMMIT_BUDGET),
        writes);
  }
}
