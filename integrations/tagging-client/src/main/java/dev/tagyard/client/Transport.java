package dev.tagyard.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.event.Follower;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends requests with their credentials and time-out, and retries those that may yet succeed. */
final class Transport {
  private static final long FIRST_DELAY_MILLIS = 100;
  private static final long MAX_DELAY_MILLIS = 5_000;
  private static final int MAX_PROBLEM_BYTES = 64 * 1024;
  private static final int MAX_IN_FLIGHT = 64;
  private static final int MAX_WAITING = 10_000;
  private static final Pattern TOKEN = Pattern.compile("[!-~]+");

  private final HttpClient http;
  private final String server;
  private final @Nullable Supplier<String> credentials;
  private final Duration timeout;
  private final int maxAttempts;
  private final CallLimiter limiter;
  private final Set<Follower> followers = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  /** Runs the caller's code that may block: token suppliers and listeners. Idle threads expire. */
  private final Executor threads =
      Executors.newCachedThreadPool(
          task -> {
            var thread = new Thread(task, "tagyard-client");
            thread.setDaemon(true);
            return thread;
          });

  Transport(
      HttpClient http,
      String server,
      @Nullable Supplier<String> credentials,
      Duration timeout,
      int maxAttempts) {
    this.http = http;
    this.server = server;
    this.credentials = credentials;
    this.timeout = timeout;
    this.maxAttempts = maxAttempts;
    this.limiter = new CallLimiter(MAX_IN_FLIGHT, MAX_WAITING, timeout);
  }

  /** Cancelling the future aborts the request. */
  <T> CompletableFuture<T> send(Request request, ReplyReader<T> reader) {
    var call = new Call<>(request, reader);
    call.attempt();
    return call.result;
  }

  InputStream open(Request request) throws IOException {
    try {
      HttpResponse<InputStream> reply =
          http.send(encode(request), HttpResponse.BodyHandlers.ofInputStream());
      if (reply.statusCode() / 100 == 2) {
        return reply.body();
      }
      try (InputStream problem = reply.body()) {
        throw Failures.ofReply(
            request, reply.statusCode(), new String(problem.readNBytes(MAX_PROBLEM_BYTES), UTF_8));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the transfer was interrupted");
    }
  }

  Executor threads() {
    return threads;
  }

  /**
   * Runs a task after an exponential back-off with jitter, and no sooner than {@code minMillis}.
   */
  void afterBackoff(int failures, long minMillis, Runnable task) {
    long ceiling = Math.min(FIRST_DELAY_MILLIS << Math.min(failures - 1, 10), MAX_DELAY_MILLIS);
    long delay = minMillis + ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling);
    CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS, threads).execute(task);
  }

  /** Has the follower closed when the client is. */
  void register(Follower follower) {
    followers.add(follower);
    if (closed) {
      follower.close();
    }
  }

  void unregister(Follower follower) {
    followers.remove(follower);
  }

  void close() {
    closed = true;
    followers.forEach(Follower::close);
  }

  private HttpRequest encode(Request request) {
    if (closed) {
      throw Code.STORE_UNAVAILABLE.refusal("the client is closed; nothing was written");
    }
    HttpRequest.Builder encoded = request.encode(server);
    if (credentials != null) {
      encoded.header("Authorization", "Bearer " + token(credentials));
    }
    return encoded.build();
  }

  private static String token(Supplier<String> credentials) {
    String token;
    try {
      token = credentials.get();
    } catch (RuntimeException e) {
      throw Code.STORE_UNAVAILABLE
          .refusal("the token supplier failed; nothing was written, so try again shortly")
          .causedBy(e);
    }
    // The JDK's own check of a header would repeat the token in its message.
    if (token == null || !TOKEN.matcher(token.strip()).matches()) {
      throw Code.UNAUTHENTICATED.refusal(
          "the API key or token is missing, or is not printable ASCII; check it");
    }
    return token.strip();
  }

  /** One request, through all its attempts. */
  private final class Call<T> {
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final Request request;
    private final ReplyReader<T> reader;
    private int failures;

    /** Whether an attempt may have written something that no reply has shown. */
    private boolean inDoubt;

    /** The latest reply, if it left part of the work undone. */
    private Optional<T> partial = Optional.empty();

    Call(Request request, ReplyReader<T> reader) {
      this.request = request;
      this.reader = reader;
    }

    void attempt() {
      if (request.serverWait().compareTo(Duration.ZERO) > 0) {
        // A long poll mostly waits, and would keep other calls from the limiter's permits.
        threads.execute(() -> exchange(() -> {}));
        return;
      }
      limiter
          .acquire()
          .whenCompleteAsync(
              (unused, failure) -> {
                if (failure == null) {
                  exchange(limiter::release);
                } else {
                  fail(
                      Code.OVERLOADED.refusal(
                          "this client has too many calls under way; nothing was written, so start fewer at once, or use a batch"));
                }
              },
              threads);
    }

    /** Runs {@code release} before it completes the result, whose dependent stages may block. */
    private void exchange(Runnable release) {
      if (result.isDone()) {
        release.run();
        return;
      }
      CompletableFuture<HttpResponse<String>> exchange;
      try {
        exchange = http.sendAsync(encode(request), HttpResponse.BodyHandlers.ofString(UTF_8));
      } catch (RuntimeException e) {
        release.run();
        retryOrFail(e, 0);
        return;
      }
      // HttpRequest's own time-out does not cover the reply's body.
      exchange
          .copy()
          .orTimeout(timeout.plus(request.serverWait()).toMillis(), TimeUnit.MILLISECONDS)
          .whenCompleteAsync(
              (reply, failure) -> {
                release.run();
                if (failure == null) {
                  receive(reply);
                } else {
                  exchange.cancel(true);
                  retryOrFail(Failures.ofExchange(request, failure), 0);
                }
              },
              threads);
      result.whenComplete((value, failure) -> exchange.cancel(true));
    }

    private void receive(HttpResponse<String> reply) {
      if (reply.statusCode() / 100 != 2) {
        long seconds =
            reply
                .headers()
                .firstValue("Retry-After")
                .filter(text -> text.matches("[0-9]{1,9}"))
                .map(Long::valueOf)
                .orElse(0L);
        retryOrFail(Failures.ofReply(request, reply.statusCode(), reply.body()), seconds * 1_000);
        return;
      }
      T value;
      try {
        value = reader.read(reply, inDoubt);
      } catch (RuntimeException e) {
        // Another attempt would get a reply that is just as unreadable.
        Refusal unreadable = Failures.ofExchange(request, e);
        inDoubt |= Failures.isInDoubt(unreadable);
        fail(unreadable);
        return;
      }

      if (reader.isFinal(value)) {
        result.complete(value);
      } else {
        partial = Optional.of(value);
        inDoubt = false; // The reader has marked the parts that are.
        if (!retry(0)) {
          result.complete(value);
        }
      }
    }

    private void retryOrFail(RuntimeException failure, long retryAfterMillis) {
      inDoubt |= Failures.isInDoubt(failure);
      if (!Failures.isRetryable(failure) || !retry(retryAfterMillis)) {
        fail(failure);
      }
    }

    /** Returns false if there is to be no further attempt. */
    private boolean retry(long retryAfterMillis) {
      failures++;
      if (failures >= maxAttempts || retryAfterMillis > MAX_DELAY_MILLIS || closed) {
        return false;
      }
      afterBackoff(failures, retryAfterMillis, this::attempt);
      return true;
    }

    private void fail(RuntimeException failure) {
      if (inDoubt) {
        result.completeExceptionally(Failures.afterDoubt(failure));
      } else {
        partial.ifPresentOrElse(result::complete, () -> result.completeExceptionally(failure));
      }
    }
  }
}
