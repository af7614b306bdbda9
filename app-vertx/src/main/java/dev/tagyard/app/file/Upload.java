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

/** A request's body for a thread that may block. The client is read only as fast as that thread. */
final class Upload extends InputStream {
  private static final int BUFFERS_AHEAD = 16;

  /** What must arrive in each period of patience, so that a trickle cannot hold a place. */
  private static final int LEAST_BYTES = 16 * 1024;

  private final Context context = Vertx.currentContext();
  private final HttpServerRequest request;
  private final Duration patience;

  /** Bounded by what has been fetched. An empty one is the end. */
  private final BlockingQueue<Future<Optional<Buffer>>> arrivals = new LinkedBlockingQueue<>();

  private ByteArrayInputStream current = new ByteArrayInputStream(new byte[0]);
  private boolean ended;
  private long waitedNanos;
  private long arrivedBytes;

  /** Must be made on the request's own context. */
  Upload(HttpServerRequest request, Duration patience) {
    this.request = request;
    this.patience = patience;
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
        context.runOnContext(turn -> request.fetch(1));
        arrivedBytes += current.available();
      }
      if (arrivedBytes >= LEAST_BYTES) {
        arrivedBytes = 0;
        waitedNanos = 0;
      }
    }
    return !ended;
  }

  private Optional<Buffer> take() throws IOException {
    long start = System.nanoTime();
    try {
      var arrival = arrivals.poll(patience.toNanos() - waitedNanos, TimeUnit.NANOSECONDS);
      waitedNanos += System.nanoTime() - start;
      if (arrival == null) {
        throw new IOException(
            "under %d bytes of the file came in %s; send it again, faster"
                .formatted(LEAST_BYTES, patience));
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
