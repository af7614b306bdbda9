package dev.tagyard.postgres;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** JDBC, with a thread for each session and one on which they answer. */
final class JdbcDriver implements Driver {
  private static final System.Logger LOG = System.getLogger(JdbcDriver.class.getName());

  private final JdbcSource source;
  private final BooleanSupplier onHostsEventLoop;
  private final Semaphore sessionThreads;
  private final ScheduledExecutorService loop =
      new ScheduledThreadPoolExecutor(1, this::newLoopThread);
  private volatile @Nullable Thread loopThread;
  private volatile long lostAt = System.nanoTime();

  JdbcDriver(JdbcSource source, int sessions) {
    this(source, sessions, () -> false);
  }

  JdbcDriver(JdbcSource source, int sessions, BooleanSupplier onHostsEventLoop) {
    this.source = source;
    this.onHostsEventLoop = onHostsEventLoop;
    // An aborted session keeps its thread until its call returns, which a pool may put off.
    sessionThreads = new Semaphore(2 * sessions);
  }

  @Override
  public Session connect(int host, boolean throughPooler) {
    var connection = new JdbcConnection(() -> source.connect(host, throughPooler), source.lends());
    var session = new JdbcSession(this, connection);
    if (sessionThreads.tryAcquire()) {
      session.start(work -> daemon(() -> runAndRelease(work), "tagyard-postgres-session"));
    } else {
      session.refuse(new IllegalStateException("its threads still wait for earlier connections"));
    }
    return session;
  }

  @Override
  public boolean pipelines() {
    return false;
  }

  @Override
  public boolean ownsConnections() {
    return !source.lends();
  }

  @Override
  public boolean execute(Runnable task) {
    try {
      loop.execute(() -> runAndLog(task));
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  @Override
  public Runnable repeat(Duration period, Runnable task) {
    long millis = period.toMillis();
    var timer =
        loop.scheduleWithFixedDelay(() -> runAndLog(task), millis, millis, TimeUnit.MILLISECONDS);
    return () -> timer.cancel(false);
  }

  @Override
  public boolean mayBlock() {
    return !Thread.currentThread().equals(loopThread) && !onHostsEventLoop.getAsBoolean();
  }

  @Override
  public void close() {
    loop.shutdown();
  }

  void noteLoss() {
    lostAt = System.nanoTime();
  }

  /** When one connection is lost, the others probably are too. */
  boolean hasLostOneSince(long nanoTime) {
    return lostAt - nanoTime > 0;
  }

  private Thread newLoopThread(Runnable work) {
    Thread thread = daemon(work, "tagyard-postgres");
    loopThread = thread;
    return thread;
  }

  private void runAndRelease(Runnable work) {
    try {
      work.run();
    } finally {
      sessionThreads.release();
    }
  }

  /** The executor would hide a failure, and stop repeating the task. */
  private static void runAndLog(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.ERROR, "a task of the PostgreSQL store failed", e);
    }
  }

  private static Thread daemon(Runnable work, String name) {
    var thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
