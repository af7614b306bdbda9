package dev.tagyard.engine.internal.background.job;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.port.Document;
import java.util.Optional;

/** Recognises the jobs that erase tenants, among the system's documents. */
public final class Erasures {
  private Erasures() {}

  public static boolean erases(Document job, TenantId tenant) {
    JobRecord record = JobRecord.read(job);
    return record.job().kind() == Job.Kind.ERASE_TENANT
        && record.note(EraseTenant.TENANT).equals(Optional.of(tenant.toString()));
  }
}
