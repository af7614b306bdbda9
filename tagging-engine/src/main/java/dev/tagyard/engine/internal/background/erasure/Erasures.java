package dev.tagyard.engine.internal.background.erasure;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.WriteRequest;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** Starts the erasures of entities, taggers and tenants, and answers for those that are stored. */
public final class Erasures {
  private final Writer writer;
  private final Jobs jobs;

  public Erasures(Writer writer, Jobs jobs) {
    this.writer = writer;
    this.jobs = jobs;
  }

  public CompletableFuture<Job> eraseEntity(
      TenantId tenant, WriteRequest request, EntityRef entity, IfMatch ifMatch) {
    return jobs.start(
        tenant,
        request,
        builder -> {
          ifMatch.require(builder.draft().entity(entity));
          return ErasureSubject.start(builder, Job.Kind.ERASE_ENTITY, entity);
        });
  }

  /** A rule is nobody's id, and would go on tagging under it. */
  public CompletableFuture<Job> eraseTagger(TenantId tenant, WriteRequest request, Tagger tagger) {
    if (tagger.isRule()) {
      throw Code.INVALID_REQUEST.refusal(
          "tagger %s is a rule, which cannot be erased; delete the rule", Text.quote(tagger.id()));
    }
    return jobs.start(
        tenant, request, builder -> ErasureSubject.start(builder, Job.Kind.ERASE_TAGGER, tagger));
  }

  /** The job is the system's, since nothing of the tenant remains. */
  public CompletableFuture<Job> eraseTenant(TenantId tenant, WriteRequest request) {
    CompletableFuture<String> closed =
        request.hasKey()
            ? new KeyedTenantErasure(writer, tenant, request).close()
            : writer.submit(tenant, Command.inAnyPhase(EraseTenant::close));
    return closed.thenCompose(
        version ->
            jobs.start(
                TenantId.SYSTEM, request, builder -> EraseTenant.start(builder, tenant, version)));
  }

  /** Whether a stored job of the system's erases this tenant. */
  public static boolean erases(Document job, TenantId tenant) {
    JobRecord record = JobRecord.read(job);
    return record.job().kind() == Job.Kind.ERASE_TENANT
        && record.note(EraseTenant.TENANT).equals(Optional.of(tenant.toString()));
  }

  /** What events will become, once the erasures that have made their removals are done. */
  public static UnaryOperator<Envelope> redactionBy(List<Document> running) {
    Map<ErasureSubject, Long> cuts = new HashMap<>();
    running.stream()
        .map(JobRecord::read)
        .filter(JobRecord::isErasure)
        .forEach(
            job ->
                ErasureRemovals.cutOf(job)
                    .ifPresent(cut -> cuts.put(ErasureSubject.of(job), cut.sequence())));
    return event ->
        cuts.entrySet().stream()
            .filter(cut -> event.sequence() <= cut.getValue())
            .map(cut -> cut.getKey().redact(event))
            .filter(redacted -> !redacted.equals(event))
            .findFirst()
            .orElse(event);
  }
}
