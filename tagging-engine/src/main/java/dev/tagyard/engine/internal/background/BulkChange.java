package dev.tagyard.engine.internal.background;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.rest.BulkJson;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.decision.BulkDecisions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.EntityWrites;
import dev.tagyard.engine.internal.write.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes a few pages of the filter's matches in each step. The search only finds candidates: each is
 * tested again in the commit that changes it.
 */
record BulkChange(Writer writer, Jobs.Searches searches) implements JobSteps {
  private static final String REQUEST = JobRecord.WORKING + "request";
  private static final String IDS = JobRecord.WORKING + "ids";
  private static final String CURSOR = JobRecord.WORKING + "cursor";

  /** The job's document holds the request, and must have room left for problems. */
  private static final int MAX_BYTES_AT_START = 96 * 1024;

  private static final int PAGES_PER_STEP = 8;

  /**
   * The pages that a step has queued.
   *
   * @param done whether all their commands found the job where they expected it
   */
  private record Queued(
      @Nullable String cursor,
      @Nullable String position,
      int pages,
      CompletableFuture<Boolean> done) {
    boolean endsStep() {
      return pages == PAGES_PER_STEP || (pages > 0 && cursor == null);
    }
  }

  static JobRecord start(CommitBuilder builder, Bulk bulk, Actor caller) {
    Map<TagRef, TagId> ids = BulkDecisions.accept(builder.draft(), bulk, caller);
    ObjectNode stored = Json.newObject();
    ids.forEach((ref, id) -> stored.put(ref.toString(), id.value()));
    JobRecord job =
        JobRecord.start(builder, Job.Kind.BULK, ids.values().stream().distinct().sorted().toList())
            .summarised(BulkDecisions.summary(builder.draft(), bulk))
            .note(REQUEST, BulkJson.write(bulk, false))
            .note(IDS, stored);
    Limits.requireRequestWithin(MAX_BYTES_AT_START, job.bytes(), "bytes as a stored job");
    return job;
  }

  @Override
  public CompletableFuture<JobRecord> step(TenantId tenant, JobRecord job) {
    Bulk bulk = bulkOf(job);
    var start =
        new Queued(
            job.note(CURSOR).orElse(null), JobCommands.positionOf(job), 0, completedFuture(true));
    return Futures.iterate(start, Queued::endsStep, queued -> queueNext(tenant, job, bulk, queued))
        .thenCompose(
            last ->
                last.done()
                    .thenApply(
                        done -> done && last.cursor() == null ? job.ended(Job.Status.DONE) : job));
  }

  /** Queues a page before the last one is committed, so that the writer can overlap the two. */
  private CompletableFuture<Queued> queueNext(
      TenantId tenant, JobRecord job, Bulk bulk, Queued earlier) {
    int size =
        Math.max(
            1,
            Math.min(Limits.PAGE_ITEMS, writer.commitBudget() / EntityStepper.BUDGET_PER_ENTITY));
    return searches
        .entities(tenant, bulk.filter().paging(new Paging(size, earlier.cursor())))
        .thenCompose(
            page -> {
              List<Command<Boolean>> commands = new ArrayList<>();
              String position = addCommands(job, bulk, page, earlier.position(), commands);
              CompletableFuture<Boolean> done =
                  Futures.all(writer.submitAll(tenant, commands))
                      .thenCombine(
                          earlier.done(), (results, before) -> before && !results.contains(false));
              return earlier
                  .done()
                  .thenApply(
                      unused -> new Queued(page.next(), position, earlier.pages() + 1, done));
            });
  }

  /**
   * Returns the position that they reach. A page may be read again after a crash, so it can start
   * with entities that are done.
   */
  private static @Nullable String addCommands(
      JobRecord job,
      Bulk bulk,
      Page<EntityRef> page,
      @Nullable String from,
      List<Command<Boolean>> commands) {
    var factory = new JobCommands(job);
    int bytes = EntityWrites.bytesOf(bulk.operation());
    String position = from;
    EntityRef last = from == null ? null : EntityRef.parse(from);
    for (EntityRef entity : page.items()) {
      if (last == null || entity.compareTo(last) > 0) {
        commands.add(
            factory.decide(
                entity,
                bulk.operation().tags(),
                bytes,
                position,
                entity.toString(),
                draft ->
                    JobCounts.ofEntity(BulkDecisions.decide(draft, entity, bulk, job.actor()), 0)));
        position = entity.toString();
      }
    }
    if (page.next() != null) {
      commands.add(factory.update(position, running -> running.note(CURSOR, page.next())));
    }
    return position;
  }

  private static Bulk bulkOf(JobRecord job) {
    Map<TagRef, TagId> ids = new HashMap<>();
    Json.stored("the job's tags", job.note(IDS).orElseThrow())
        .properties()
        .forEach(id -> ids.put(TagRef.parse(id.getKey()), new TagId(id.getValue().asText())));
    return BulkJson.read(Fields.stored("the job's request", job.note(REQUEST).orElseThrow()))
        .naming(ids);
  }
}
