package dev.tagyard.app.http;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Reads JSON bodies, with a size limit, a time-out and a shared memory budget. */
public final class BodyReader {
  public static final int MAX_BYTES = 4 * 1024 * 1024;

  /**
   * A body up to this size is parsed on the event loop, which costs less than switching threads.
   */
  static final int SMALL_BYTES = 16 * 1024;

  /** A parsed body can take thirty times its bytes, so few large ones are parsed at once. */
  private static final long HEAP_PER_PARSER = 512L * 1024 * 1024;

  private final Vertx vertx;
  private final Duration timeout;
  private final BodyBudget budget;
  private final WorkerExecutor parsers;

  public BodyReader(Vertx vertx, Duration timeout, long budgetBytes) {
    this.vertx = vertx;
    this.timeout = timeout;
    this.budget = new BodyBudget(budgetBytes);
    Runtime runtime = Runtime.getRuntime();
    long threads = Math.min(runtime.maxMemory() / HEAP_PER_PARSER, runtime.availableProcessors());
    this.parsers = vertx.createSharedWorkerExecutor("tagyard-parser", (int) Math.max(1, threads));
  }

  /** The bytes of all the bodies that are being read or parsed. */
  public long heldBytes() {
    return budget.held();
  }

  static void requireDeclaredSize(HttpServerRequest request) {
    String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (declared != null && Long.parseLong(declared) > MAX_BYTES) {
      throw tooLarge();
    }
  }

  /**
   * For a large body, the result completes on the thread that parsed it, so that the engine's own
   * checks of what it holds stay off the event loop too.
   *
   * @param charge is called with the size of each chunk, and may refuse it
   */
  <T> CompletionStage<T> read(
      HttpServerRequest request, LongConsumer charge, Function<byte[], T> parser) {
    var parsed = new CompletableFuture<T>();
    var pending = new PendingBody(request, charge);
    pending
        .body
        .future()
        .compose(
            bytes ->
                bytes.length <= SMALL_BYTES
                    ? Future.succeededFuture(parsed.complete(parser.apply(bytes)))
                    : parsers.executeBlocking(() -> parsed.complete(parser.apply(bytes)), false))
        .andThen(done -> pending.release())
        .onFailure(parsed::completeExceptionally);
    return parsed;
  }

  private static Refusal tooLarge() {
    return Code.TOO_LARGE.refusal("the body has over %d bytes, the limit; split it", MAX_BYTES);
  }

  /**
   * A body that is being received. It is charged for the bytes that have arrived, not for its
   * declared length.
   */
  private final class PendingBody {
    private final Promise<byte[]> body = Promise.promise();
    private final LongConsumer charge;
    private final long timer;
    private Buffer received = Buffer.buffer();
    private int held;

    PendingBody(HttpServerRequest request, LongConsumer charge) {
      this.charge = charge;
      timer = vertx.setTimer(timeout.toMillis(), id -> body.tryFail(tooSlow()));
      request.handler(this::append).endHandler(end -> finish()).exceptionHandler(this::fail);
      request.resume();
    }

    private void append(Buffer chunk) {
      if (body.future().isComplete()) {
        return;
      }
      int size = held + chunk.length();
      if (size > MAX_BYTES) {
        body.fail(tooLarge());
      } else if (budget.tryAcquire(chunk.length(), size)) {
        held = size;
        store(chunk);
      } else {
        body.fail(Code.OVERLOADED.refusal("too many bodies are being read; try again shortly"));
      }
    }

    private void store(Buffer chunk) {
      try {
        charge.accept(chunk.length());
        received.appendBuffer(chunk);
      } catch (Refusal overloaded) {
        body.fail(overloaded);
      }
    }

    private void finish() {
      byte[] bytes = received.getBytes();
      received = Buffer.buffer();
      body.tryComplete(bytes);
    }

    private void fail(Throwable cause) {
      body.tryFail(
          Code.INVALID_REQUEST.refusal("the body broke off; send it again").causedBy(cause));
    }

    private Refusal tooSlow() {
      return Code.INVALID_REQUEST.refusal(
          "the body did not arrive within %s; send it faster, or in smaller requests", timeout);
    }

    void release() {
      vertx.cancelTimer(timer);
      received = Buffer.buffer();
      budget.release(held);
    }
  }
}
