package dev.tagyard.app.load;

import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** Counts a node's open connections, and closes those past the limit at once. */
public final class ConnectionLimiter {
  private final int limit;
  private final RequestLineLimiter requestLines = new RequestLineLimiter();
  private final AtomicInteger open = new AtomicInteger();
  private final LongAdder refused = new LongAdder();

  public ConnectionLimiter(int limit) {
    this.limit = limit;
  }

  public void accept(HttpConnection connection) {
    connection.closeHandler(closed -> open.decrementAndGet());
    if (open.incrementAndGet() > limit) {
      refused.increment();
      connection.close();
    } else {
      // Vert.x has no public access to the bytes that arrive before a request is decoded.
      requestLines.watch(((ConnectionBase) connection).channel().pipeline(), refused::increment);
    }
  }

  public int open() {
    return open.get();
  }

  public long refused() {
    return refused.sum();
  }
}
