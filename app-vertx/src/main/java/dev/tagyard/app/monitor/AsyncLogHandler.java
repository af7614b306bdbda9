package dev.tagyard.app.monitor;

import dev.tagyard.app.config.LogSettings;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;

/**
 * Handles all of the process's logging until it is closed. A separate thread writes the lines, so
 * that a slow reader cannot block an event loop. When its queue is full, lines are dropped and
 * counted.
 */
public final class AsyncLogHandler extends Handler implements AutoCloseable {
  private static final int WAITING_LINES = 8_192;
  private static final long CLOSE_SECONDS = 2;

  /**
   * The JDK's manager removes every handler when shutdown begins, which would lose the shutdown's
   * log. This one does not.
   */
  public static final class Manager extends LogManager {
    @Override
    public void reset() {}
  }

  private final Logger root = Logger.getLogger("");
  private final Logger own = Logger.getLogger("dev.tagyard");
  private final List<Handler> replaced =
      Stream.of(root.getHandlers()).filter(StreamHandler.class::isInstance).toList();
  private final AtomicLong dropped = new AtomicLong();
  private final PrintWriter out;
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(WAITING_LINES),
          task -> new Thread(task, "tagyard-log"),
          (task, full) -> dropped.incrementAndGet());

  private AsyncLogHandler(PrintWriter out) {
    this.out = out;
  }

  public static AsyncLogHandler install(LogSettings settings, PrintWriter out) {
    var logs = new AsyncLogHandler(out);
    Level min =
        switch (settings.level()) {
          case DEBUG -> Level.FINE;
          case INFO -> Level.INFO;
          case WARNING -> Level.WARNING;
          case ERROR -> Level.SEVERE;
        };
    logs.setFormatter(new LogFormatter(settings.format()));
    logs.setLevel(min);
    // Libraries stay at INFO: below it, they log headers and so credentials.
    logs.own.setLevel(min);
    logs.replaced.forEach(logs.root::removeHandler);
    logs.root.addHandler(logs);
    return logs;
  }

  @Override
  public void publish(LogRecord record) {
    if (isLoggable(record)) {
      String line = getFormatter().format(record);
      writer.execute(() -> write(line));
    }
  }

  @Override
  public void flush() {
    out.flush();
  }

  @Override
  public synchronized void close() {
    if (writer.isShutdown()) {
      return;
    }
    root.removeHandler(this);
    replaced.forEach(root::addHandler);
    own.setLevel(null);
    writer.shutdown();
    try {
      writer.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void write(String line) {
    long lost = dropped.getAndSet(0);
    if (lost > 0) {
      var notice =
          new LogRecord(Level.WARNING, lost + " lines were dropped: the log is read too slowly");
      out.println(getFormatter().format(notice));
    }
    out.println(line);
    flush();
  }
}
