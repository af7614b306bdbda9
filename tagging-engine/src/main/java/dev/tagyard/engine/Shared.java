package dev.tagyard.engine;

import dev.tagyard.api.SystemApi;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.support.async.Failures;
import java.util.concurrent.CompletableFuture;

/** What all tenants of an embedded {@link Tagyard} share. */
public final class Shared implements SystemApi {
  private final Engine engine;
  private final Caller caller;

  Shared(Caller caller) {
    this.engine = caller.engine();
    this.caller = caller;
  }

  @Override
  public Shared as(String name) {
    return new Shared(caller.as(name));
  }

  @Override
  public Shared withIdempotencyKey(String key) {
    return new Shared(caller.withKey(key));
  }

  @Override
  public Tags tags() {
    return new Tags(caller);
  }

  @Override
  public Rules rules() {
    return new Rules(caller);
  }

  @Override
  public Webhooks webhooks() {
    return new Webhooks(caller);
  }

  @Override
  public CompletableFuture<Page<Job>> jobs(JobSearch search) {
    return engine.questions().jobs(TenantId.SYSTEM, search);
  }

  @Override
  public CompletableFuture<Job> job(String id) {
    return Failures.guarded(() -> engine.jobs().get(TenantId.SYSTEM, id));
  }
}
