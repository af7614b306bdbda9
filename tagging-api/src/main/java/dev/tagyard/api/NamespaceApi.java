package dev.tagyard.api;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import java.util.concurrent.CompletableFuture;

/** What a tenant and the system both have: tags, rules, webhooks and jobs. */
public interface NamespaceApi {
  TagsApi tags();

  RulesApi rules();

  WebhooksApi webhooks();

  /** A page of its jobs, newest first. */
  CompletableFuture<Page<Job>> jobs(JobSearch search);

  CompletableFuture<Job> job(String id);

  /**
   * Polls one of its jobs until that is done or has failed, and returns it as it ended. Cancelling
   * the future, or a time-out on it, stops the polling and not the job.
   *
   * <pre>{@code acme.tags().merge("hot", "hot-lead").thenCompose(acme::awaitJob).join()}</pre>
   */
  default CompletableFuture<Job> awaitJob(Job job) {
    return JobPoller.await(this, job);
  }
}
