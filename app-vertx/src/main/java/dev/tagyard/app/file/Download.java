package dev.tagyard.app.file;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/**
 * A response body as a blocking stream, with backpressure from the client. Nothing is sent until
 * the first chunk is full, so an early failure can still be answered with a problem.
 */
final class Download extends OutputStream {
  private static final int CHUNK_BYTES = 64 * 1024;

  private final Context context = Vertx.currentContext();
  private final HttpServerResponse response;
  private final Map<String, String> headers;
  private final Duration timeout;
  private Buffer chunk = Buffer.buffer();
  private CompletableFuture<?> sending = CompletableFuture.completedFuture(null);

  /** Must be made on the request's own context. */
  Download(HttpServerResponse response, Map<String, String> headers, Duration timeout) {
    this.response = response;
    this.headers = headers;
    this.timeout = timeout;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    chunk.appendBytes(bytes, offset, length);
    if (chunk.length() >= CHUNK_BYTES) {
      awaitSent();
      Buffer full = chunk;
      chunk = Buffer.buffer();
      sending =
          CompletableFuture.supplyAsync(
                  () -> withHeaders().write(full),
                  work -> context.runOnContext(unused -> work.run()))
              .thenCompose(Future::toCompletionStage);
    }
  }

  /** Sends the rest, on the request's own context, once the writing thread is done. */
  Future<Void> end() {
    return withHeaders().end(chunk);
  }

  private HttpServerResponse withHeaders() {
    if (!response.headWritten()) {
      response.setChunked(true).headers().addAll(headers);
    }
    return response;
  }

  private void awaitSent() throws IOException {
    try {
      sending.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS).join();
    } catch (CompletionException e) {
      throw new IOException("the client has stopped reading", e);
    }
  }
}
