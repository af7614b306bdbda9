package dev.tagyard.engine;

import dev.tagyard.api.SystemApi;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.support.async.Failures;
import java.util.concurrent.CompletableFuture;

/** What all tenants of an embedded {@link Tagyard} share. */
public final class Shared implements SystemApi {
  private final Engine engine;
  private final Actor actor;

  Shared(Engine engine, Actor actor) {
    this.engine = engine;
    this.actor = actor;
  }

  @Override
  public Shared as(String caller) {
    return new Shared(engine, Actor.caller(caller));
  }

  @Override
  public Tags tags() {
    return new Tags(engine, TenantId.SYSTEM, actor);
  }

  @Override
  public Rules rules() {
    return new Rules(engine, TenantId.SYSTEM, actor);
  }

  @Override
  public Webhooks webhooks() {
    return new Webhooks(engine, TenantId.SYSTEM, actor);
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
