package dev.tagyard.contract.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tagyard.api.NamespaceApi;
import dev.tagyard.api.TagyardApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.job.Job;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.awaitility.Awaitility;

/** Waits for what calls and jobs come to. */
public final class Outcomes {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private Outcomes() {}

  /** Asserts that a call is refused with this code, and returns the refusal. */
  public static Refusal assertRefused(Code code, CompletableFuture<?> call) {
    Throwable failure = catchThrowable(call::join);
    assertThat(failure).as("a refusal as %s", code).hasCauseInstanceOf(Refusal.class);
    var refusal = (Refusal) Objects.requireNonNull(failure.getCause());
    assertThat(refusal.code()).as(refusal.detail()).isEqualTo(code);
    return refusal;
  }

  /** Waits for a tenant's job, asserts that it is done, and returns it. */
  public static Job awaitJob(TenantApi tenant, CompletableFuture<Job> started) {
    return awaitDone(tenant, started.join());
  }

  /** The same for a job of the system's. */
  public static Job awaitSystemJob(TagyardApi node, CompletableFuture<Job> started) {
    return awaitDone(node.system(), started.join());
  }

  /** Asks until the answer is the one wanted, less and less often, and returns that answer. */
  public static <T> T eventually(Supplier<CompletableFuture<T>> call, Predicate<T> wanted) {
    return Awaitility.await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval((polls, last) -> Duration.ofMillis(Math.min(5L * polls, 200)))
        .until(() -> call.get().join(), wanted);
  }

  private static Job awaitDone(NamespaceApi owner, Job started) {
    Job ended = owner.awaitJob(started).orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    assertThat(ended.status()).as("the status of %s", ended).isEqualTo(Job.Status.DONE);
    return ended;
  }
}
