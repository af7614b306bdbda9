package dev.tagyard.app.file;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A request body as a blocking stream, with backpressure on the client. */
final class Upload extends InputStream {
  private static final int BUFFERS_AHEAD = 16;

  /**
   * The least that must arrive in each time-out period, so that a very slow client cannot hold a
   * slot.
   */
  private static final int MIN_BYTES = 16 * 1024;

  private final Context context = Vertx.currentContext();
  private final HttpServerRequest request;
  private final Duration timeout;

  /** Bounded by the number of buffers fetched. An empty value marks the end. */
  private final BlockingQueue<Future<Optional<Buffer>>> arrivals = new LinkedBlockingQueue<>();

  private ByteArrayInputStream current = new ByteArrayInputStream(new byte[0]);
  private boolean ended;
  private long waitedNanos;
  private long arrivedBytes;

  /** Must be made on the request's own context. */
  Upload(HttpServerRequest request, Duration timeout) {
    this.request = request;
    this.timeout = timeout;
    request
        .pause()
        .handler(buffer -> arrivals.add(Future.succeededFuture(Optional.of(buffer))))
        .endHandler(end -> arrivals.add(Future.succeededFuture(Optional.empty())))
        .exceptionHandler(cause -> arrivals.add(Future.failedFuture(cause)))
        .fetch(BUFFERS_AHEAD);
  }

  @Override
  public int read() throws IOException {
    return fill() ? current.read() : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return fill() ? current.read(target, offset, length) : -1;
  }

  private boolean fill() throws IOException {
    while (current.available() == 0 && !ended) {
      Optional<Buffer> next = take();
      ended = next.isEmpty();
      if (!ended) {
        current = new ByteArrayInputStream(next.get().getBytes());
        context.runOnContext(unused -> request.fetch(1));
        arrivedBytes += current.available();
      }
      if (arrivedBytes >= MIN_BYTES) {
        arrivedBytes = 0;
        waitedNanos = 0;
      }
    }
    return !ended;
  }

  private Optional<Buffer> take() throws IOException {
    long start = System.nanoTime();
    try {
      var arrival = arrivals.poll(timeout.toNanos() - waitedNanos, TimeUnit.NANOSECONDS);
      waitedNanos += System.nanoTime() - start;
      if (arrival == null) {
        throw new IOException(
            "under %d bytes of the file came in %s; send it again, faster"
                .formatted(MIN_BYTES, timeout));
      }
      if (arrival.failed()) {
        throw new IOException("the file broke off; send it again", arrival.cause());
      }
      return arrival.result();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the upload was interrupted", e);
    }
  }
}
