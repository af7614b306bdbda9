package dev.tagyard.engine;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.support.async.Failures;
import java.util.concurrent.CompletableFuture;

/** What all tenants share. A change here reaches other nodes within a second. */
public final class Shared {
  private final Engine engine;
  private final Actor actor;

  Shared(Engine engine, Actor actor) {
    this.engine = engine;
    this.actor = actor;
  }

  /** The same, with changes put down to this caller. */
  public Shared as(String caller) {
    return new Shared(engine, Actor.caller(caller));
  }

  /** Tags that every tenant sees. They are archived, never deleted or merged away. */
  public Tags tags() {
    return new Tags(engine, TenantId.SYSTEM, actor);
  }

  /** Rules that name only system tags, and run in every tenant before its own. */
  public Rules rules() {
    return new Rules(engine, TenantId.SYSTEM, actor);
  }

  /** Webhooks that take every tenant's events, in order within each tenant. */
  public Webhooks webhooks() {
    return new Webhooks(engine, TenantId.SYSTEM, actor);
  }

  /** A page of the jobs of system rules and of erasures, newest first. */
  public CompletableFuture<Page<Job>> jobs(JobSearch search) {
    return engine.questions().jobs(TenantId.SYSTEM, search);
  }

  /** A job of a system rule, or of a tenant's erasure. */
  public CompletableFuture<Job> job(String id) {
    return Failures.guarded(() -> engine.jobs().get(TenantId.SYSTEM, id));
  }
}
