package dev.tagyard.api;

import dev.tagyard.domain.job.Job;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Reads a job at growing intervals until it ends. */
final class JobPoller {
  private static final long FIRST_DELAY_MILLIS = 5;
  private static final long MAX_DELAY_MILLIS = 1_000;

  private final NamespaceApi owner;
  private final CompletableFuture<Job> ended = new CompletableFuture<>();

  private JobPoller(NamespaceApi owner) {
    this.owner = owner;
  }

  static CompletableFuture<Job> await(NamespaceApi owner, Job job) {
    var poller = new JobPoller(owner);
    poller.check(job, FIRST_DELAY_MILLIS);
    return poller.ended;
  }

  private void check(Job job, long delayMillis) {
    if (job.status() != Job.Status.RUNNING) {
      ended.complete(job);
    } else if (!ended.isDone()) {
      CompletableFuture.completedFuture(job.id())
          .thenComposeAsync(
              owner::job, CompletableFuture.delayedExecutor(delayMillis, TimeUnit.MILLISECONDS))
          .thenAccept(latest -> check(latest, Math.min(2 * delayMillis, MAX_DELAY_MILLIS)))
          .whenComplete(
              (unused, failure) -> {
                if (failure != null) {
                  ended.completeExceptionally(failure);
                }
              });
    }
  }
}
