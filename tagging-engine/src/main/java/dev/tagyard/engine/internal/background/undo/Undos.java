package dev.tagyard.engine.internal.background.undo;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.TagRestoration;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.background.JobSteps;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.WriteRequest;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/** Previews and starts undos, and refuses those that cannot be done. */
public final class Undos {
  /** Their ids are in the job, which each of its commits writes. */
  private static final int MAX_TAGS = 1_000;

  /** A stretch about fills a commit. */
  private static final int BUDGET_PER_EVENT = 4;

  /** Where commits are small, most jobs are still taken back in one stretch. */
  private static final int MIN_STRETCH = 200;

  private final UndoLocator locator;
  private final Writer writer;
  private final UndoReader reader;
  private final Jobs jobs;

  private record Checked(UndoScope scope, List<TagRestoration.Retired> tags) {
    JobRecord start(CommitBuilder builder) {
      TagRestoration.requireNamesFree(builder.draft(), tags);
      return UndoSteps.start(builder, scope);
    }
  }

  public Undos(
      TagRepository repository,
      DocumentStore documents,
      LogReader log,
      Writer writer,
      Executor workers,
      Jobs jobs) {
    this.locator = new UndoLocator(repository, documents, log, jobs);
    this.writer = writer;
    this.reader =
        new UndoReader(
            log,
            documents,
            workers,
            Math.max(MIN_STRETCH, writer.commitBudget() / BUDGET_PER_EVENT));
    this.jobs = jobs;
  }

  /**
   * The sequence after which running undos still need the log, so that retention waits for them.
   */
  public static CompletableFuture<Long> neededAfter(DocumentStore documents, TenantId tenant) {
    return documents
        .readAll(DocumentKind.RUNNING_JOB, tenant)
        .thenApply(
            running ->
                running.stream()
                    .map(JobRecord::read)
                    .filter(job -> job.job().kind() == Job.Kind.UNDO)
                    .mapToLong(job -> UndoScope.of(job).after())
                    .min()
                    .orElse(Long.MAX_VALUE));
  }

  public JobSteps steps() {
    return new UndoSteps(writer, reader);
  }

  public CompletableFuture<Job> start(TenantId tenant, WriteRequest write, Undo request) {
    // A repeat gets its first reply, even if the undo would now be refused.
    return (write.hasKey()
            ? writer.submit(tenant, write.ifFirst(Command.shared(builder -> true)))
            : completedFuture(true))
        .thenCompose(first -> check(tenant, request))
        .thenCompose(checked -> jobs.start(tenant, write, checked::start));
  }

  /** Refuses what {@link #start} would, and otherwise counts the changes to taggings. */
  public CompletableFuture<Long> preview(TenantId tenant, Undo request) {
    return check(tenant, request)
        .thenCompose(
            checked ->
                writer
                    .dryRunAll(tenant, List.of(Command.alone(checked::start)))
                    .get(0)
                    .thenCompose(accepted -> count(tenant, checked.scope())));
  }

  private CompletableFuture<Long> count(TenantId tenant, UndoScope scope) {
    var matched = new AtomicLong();
    return reader
        .forEach(
            tenant,
            scope,
            scope.after(),
            events -> matched.addAndGet(events.stream().filter(Envelopes::isTaggingChange).count()))
        .thenApply(done -> matched.get());
  }

  private CompletableFuture<Checked> check(TenantId tenant, Undo request) {
    List<TagRestoration.Retired> tags = new ArrayList<>();
    return locator
        .locate(tenant, request)
        .thenCompose(
            located ->
                reader
                    .forEach(
                        tenant,
                        located.scope(),
                        located.tagsAfter(),
                        events -> addRetired(events, tags))
                    .thenApply(
                        done ->
                            new Checked(
                                located
                                    .scope()
                                    .restoring(
                                        tags.stream()
                                            .map(each -> each.tag().id())
                                            .collect(toSet())),
                                tags)));
  }

  private static void addRetired(List<Envelope> events, List<TagRestoration.Retired> tags) {
    events.forEach(
        event ->
            UndoStretch.tagChange(event).flatMap(UndoStretch.OfTag::retired).ifPresent(tags::add));
    if (tags.size() > MAX_TAGS) {
      throw Code.LIMIT_EXCEEDED.refusal(
          "one undo restores at most %d tags; undo a shorter span", MAX_TAGS);
    }
  }
}
