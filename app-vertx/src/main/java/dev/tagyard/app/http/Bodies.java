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

/** Reads JSON bodies, within a size, a time, and a budget that all of them share. */
public final class Bodies {
  public static final int MAX_BYTES = 4 * 1024 * 1024;

  /** Up to this size, parsing costs less than a change of thread. */
  static final int SMALL_BYTES = 16 * 1024;

  /** A parsed body can take thirty times its bytes, so few large ones are parsed at once. */
  private static final long HEAP_PER_PARSER = 512L * 1024 * 1024;

  private final Vertx vertx;
  private final Duration timeout;
  private final BodyBudget budget;
  private final WorkerExecutor parsers;

  public Bodies(Vertx vertx, Duration timeout, long budgetBytes) {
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
   * @param charge is told of bytes as they arrive, and may refuse them
   */
  <T> CompletionStage<T> read(
      HttpServerRequest request, LongConsumer charge, Function<byte[], T> parser) {
    var parsed = new CompletableFuture<T>();
    var upload = new Upload(request, charge);
    upload
        .body
        .future()
        .compose(
            bytes ->
                bytes.length <= SMALL_BYTES
                    ? Future.succeededFuture(parsed.complete(parser.apply(bytes)))
                    : parsers.executeBlocking(() -> parsed.complete(parser.apply(bytes)), false))
        .andThen(done -> upload.release())
        .onFailure(parsed::completeExceptionally);
    return parsed;
  }

  private static Refusal tooLarge() {
    return Code.TOO_LARGE.refusal("the body has over %d bytes, the limit; split it", MAX_BYTES);
  }

  /** One body on its way in. It is charged for what has arrived, not for what it announces. */
  private final class Upload {
    private final Promise<byte[]> body = Promise.promise();
    private final LongConsumer charge;
    private final long timer;
    private Buffer received = Buffer.buffer();
    private int held;

    Upload(HttpServerRequest request, LongConsumer charge) {
      this.charge = charge;
      timer = vertx.setTimer(timeout.toMillis(), id -> body.tryFail(tooSlow()));
      request.handler(this::append).endHandler(end -> finish()).exceptionHandler(this::broken);
      request.resume();
    }

    private void append(Buffer chunk) {
      if (body.future().isComplete()) {
        return;
      }
      int size = held + chunk.length();
      if (size > MAX_BYTES) {
        body.fail(tooLarge());
      } else if (budget.tryTake(chunk.length(), size)) {
        held = size;
        take(chunk);
      } else {
        body.fail(Code.OVERLOADED.refusal("too many bodies are being read; try again shortly"));
      }
    }

    private void take(Buffer chunk) {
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

    private void broken(Throwable cause) {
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
