package dev.tagyard.engine;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.JsonWriter;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.write.AlreadyWritten;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.RequestKey;
import dev.tagyard.engine.internal.write.WriteRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The way in for every write but an import. It describes the request, runs it, and answers a repeat
 * from the ids in its receipt:
 *
 * <pre>{@code
 * caller.write("remove-tagger").of(tagger).job(request -> jobs.removeTagger(id, request, tagger))
 * }</pre>
 */
final class WriteCall {
  private final Caller caller;

  /** Evaluated only for a call with a key. */
  private final List<Supplier<String>> parts = new ArrayList<>();

  WriteCall(Caller caller, String name) {
    this.caller = caller;
    parts.add(() -> name);
  }

  /** Adds an argument, in a form that is the same on every node. */
  WriteCall of(Supplier<String> text) {
    parts.add(text);
    return this;
  }

  WriteCall of(String text) {
    return of(() -> text);
  }

  <T> WriteCall of(T value, JsonWriter<T> form) {
    return of(() -> Json.write(out -> form.write(out, value)));
  }

  WriteCall of(IfMatch ifMatch) {
    return of(
        () -> {
          Set<String> versions = ifMatch.versions();
          return ifMatch.orAbsent() + (versions == null ? "" : new TreeSet<>(versions).toString());
        });
  }

  /** Runs a write whose reply is a job. */
  CompletableFuture<Job> job(Function<WriteRequest, CompletableFuture<Job>> write) {
    return run(write, ids -> caller.engine().jobs().get(caller.owner(), ids.get(0)));
  }

  /**
   * Runs a write.
   *
   * @param write must submit its last command through {@link WriteRequest#once}
   * @param repeat makes the reply to a repeat, from the ids that the first write gave
   */
  <T> CompletableFuture<T> run(
      Function<WriteRequest, CompletableFuture<T>> write,
      Function<List<String>, CompletableFuture<T>> repeat) {
    RequestKey key = caller.key();
    if (key == null) {
      return Failures.guarded(() -> write.apply(WriteRequest.unkeyed(caller.actor())));
    }
    return Failures.guarded(
        () -> {
          var request =
              WriteRequest.keyed(caller.actor(), key, parts.stream().map(Supplier::get).toList());
          return Futures.started(() -> write.apply(request))
              .exceptionallyCompose(failure -> unlessKeyIsUsed(request, failure))
              .exceptionallyCompose(
                  failure ->
                      AlreadyWritten.idsIn(failure)
                          .map(ids -> replyAgain(() -> repeat.apply(ids)))
                          .orElseGet(() -> failedFuture(failure)));
        });
  }

  /** A check that comes before the commit may refuse a repeat of what it once allowed. */
  private <T> CompletableFuture<T> unlessKeyIsUsed(WriteRequest request, Throwable failure) {
    boolean refusedEarly =
        !request.wasLookedUp()
            && Failures.translate(failure) instanceof Refusal refusal
            && !refusal.code().isTransient();
    return refusedEarly
        ? caller
            .engine()
            .writer()
            .submit(caller.owner(), request.ifFirst(Command.shared(builder -> true)))
            .thenCompose(first -> failedFuture(failure))
        : failedFuture(failure);
  }

  /** Another transient code would say that nothing was written. */
  private static <T> CompletableFuture<T> replyAgain(Supplier<CompletableFuture<T>> read) {
    return Futures.started(read)
        .exceptionallyCompose(
            failure ->
                failedFuture(
                    Failures.translate(failure) instanceof Refusal refusal
                            && refusal.code().isTransient()
                        ? Code.OUTCOME_UNKNOWN
                            .refusal(
                                "the write was made, but its reply could not be read; repeat it")
                            .causedBy(refusal)
                        : failure));
  }
}
