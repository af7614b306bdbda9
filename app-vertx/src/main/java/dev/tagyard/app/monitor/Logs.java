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
 * The whole process's log, until it is closed. A thread of its own writes it, so that a slow reader
 * of the log stops no event loop; past a bound, lines are dropped and counted.
 */
public final class Logs extends Handler implements AutoCloseable {
  private static final int WAITING_LINES = 8_192;
  private static final long CLOSE_SECONDS = 2;

  /** The JDK's own manager drops every handler when a stop begins, and so loses the stop's log. */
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

  private Logs(PrintWriter out) {
    this.out = out;
  }

  public static Logs install(LogSettings settings, PrintWriter out) {
    var logs = new Logs(out);
    Level least =
        switch (settings.level()) {
          case DEBUG -> Level.FINE;
          case INFO -> Level.INFO;
          case WARNING -> Level.WARNING;
          case ERROR -> Level.SEVERE;
        };
    logs.setFormatter(new LogLines(settings.format()));
    logs.setLevel(least);
    // Libraries stay at INFO: below it, they log headers and so credentials.
    logs.own.setLevel(least);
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
