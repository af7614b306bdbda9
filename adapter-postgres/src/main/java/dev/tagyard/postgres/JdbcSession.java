package dev.tagyard.postgres;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/**
 * A thread that runs one statement at a time, on a connection of its own or on one that it borrows
 * for that statement.
 */
final class JdbcSession implements Session {
  /** JDBC does not notice that an idle connection has been closed, so one is tried before use. */
  private static final Duration TRUSTED_IDLE_TIME = Duration.ofMillis(500);

  /** A listening session cannot send meanwhile, so this is how long a statement may wait. */
  private static final int LISTEN_MILLIS = 25;

  /** Time for a statement to end, so that a pool does not lose a sound connection. */
  private static final Executor AFTER_GRACE =
      CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS, Runnable::run);

  /** Whoever sets {@code claimed} first decides whether the statement is sent. */
  private record Task(
      Statement statement, CompletableFuture<List<Row>> answer, AtomicBoolean claimed) {
    Task(Statement statement) {
      this(statement, new CompletableFuture<>(), new AtomicBoolean());
    }
  }

  private static final Task WAKE_UP = new Task(Statement.of(""));

  private final JdbcDriver driver;
  private final JdbcConnection connection;
  private final BlockingQueue<Task> tasks = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private volatile @Nullable Consumer<String> notifications;
  private volatile boolean pinned;
  private volatile int processId;
  private long usedAt;

  // These two belong to the driver's thread.
  private Consumer<Throwable> lossListener = cause -> {};
  private @Nullable Task latest;

  JdbcSession(JdbcDriver driver, JdbcConnection connection) {
    this.driver = driver;
    this.connection = connection;
  }

  void start(ThreadFactory threads) {
    threads.newThread(this::work).start();
  }

  void refuse(Throwable cause) {
    finished.complete(true);
    opened.completeExceptionally(cause);
  }

  @Override
  public CompletableFuture<?> opened() {
    return opened;
  }

  @Override
  public boolean isServedBy(int id) {
    return id == processId;
  }

  @Override
  public CompletableFuture<List<Row>> execute(Statement statement) {
    var task = new Task(statement);
    latest = task;
    tasks.add(task);
    task.answer().whenComplete((rows, failure) -> forget(task));
    return task.answer();
  }

  @Override
  public void onNotification(Consumer<String> listener) {
    notifications = listener;
  }

  @Override
  public void onLoss(Consumer<Throwable> listener) {
    lossListener = listener;
  }

  @Override
  public void pin() {
    pinned = true;
  }

  @Override
  public CompletableFuture<?> abort() {
    failUnclaimed(
        connection.isBorrowed()
            ? new TimeoutException("it gave no connection in time")
            : Call.noAnswer());
    connection.end();
    tasks.add(WAKE_UP);
    AFTER_GRACE.execute(connection::cut);
    return finished;
  }

  private void forget(Task task) {
    if (task.equals(latest)) {
      latest = null;
    }
  }

  private void failUnclaimed(Throwable cause) {
    Task task = latest;
    if (task != null && !task.claimed().getAndSet(true)) {
      task.answer().completeExceptionally(new NeverSent(cause));
    }
  }

  private void work() {
    try {
      if (!connection.isBorrowed()) {
        processId = connection.get().unwrap(PGConnection.class).getBackendPID();
      }
      usedAt = System.nanoTime();
      driver.execute(() -> opened.complete(true));
      while (!connection.hasEnded()) {
        Consumer<String> listener = notifications;
        if (listener != null && tasks.isEmpty()) {
          receive(listener);
        } else {
          run(tasks.take());
        }
      }
    } catch (SQLException | InterruptedException | RuntimeException e) {
      Throwable cause = JdbcFailures.explain(e);
      lose(null, cause, cause);
    } finally {
      connection.release(pinned);
      finished.complete(true);
    }
  }

  private void run(Task task) throws SQLException {
    if (connection.hasEnded()) {
      return;
    }
    if (isStale()) {
      var lost = new IOException("the connection was lost");
      lose(task, new NeverSent.Stale(lost), lost);
      return;
    }
    try {
      List<Row> rows = send(task);
      driver.execute(() -> task.answer().complete(rows));
    } catch (SQLException | RuntimeException e) {
      Throwable cause = JdbcFailures.explain(e);
      boolean wasSent = task.claimed().getAndSet(true);
      boolean isLost =
          keepsConnection() && !(cause instanceof ServerError error && error.rolledBack());
      Throwable failure = wasSent ? cause : new NeverSent(cause);
      if (isLost) {
        lose(task, failure, cause);
      } else {
        driver.execute(() -> task.answer().completeExceptionally(failure));
      }
    }
    usedAt = System.nanoTime();
  }

  private List<Row> send(Task task) throws SQLException {
    try {
      Connection open = connection.get();
      if (task.claimed().getAndSet(true)) {
        throw new SQLException("the session has ended");
      }
      return JdbcStatements.execute(open, task.statement());
    } finally {
      if (!keepsConnection()) {
        connection.release(false);
      }
    }
  }

  private boolean keepsConnection() {
    return pinned || !connection.isBorrowed();
  }

  private boolean isStale() throws SQLException {
    boolean isDoubtful =
        System.nanoTime() - usedAt > TRUSTED_IDLE_TIME.toNanos() || driver.hasLostOneSince(usedAt);
    return isDoubtful && !connection.isBorrowed() && !pinned && !connection.get().isValid(0);
  }

  private void receive(Consumer<String> listener) throws SQLException {
    PGNotification[] received =
        connection.get().unwrap(PGConnection.class).getNotifications(LISTEN_MILLIS);
    usedAt = System.nanoTime();
    for (PGNotification notification : received == null ? new PGNotification[0] : received) {
      driver.execute(() -> listener.accept(notification.getParameter()));
    }
  }

  /** Reports it all in one step, so that no other statement is handed over in between. */
  private void lose(@Nullable Task task, Throwable failure, Throwable cause) {
    connection.end();
    driver.noteLoss();
    driver.execute(
        () -> {
          opened.completeExceptionally(cause);
          if (task != null) {
            task.answer().completeExceptionally(failure);
          }
          failUnclaimed(cause);
          lossListener.accept(cause);
        });
  }
}
