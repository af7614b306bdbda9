package dev.tagyard.sqlite;

import dev.tagyard.port.StoreException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/** Threads that each own a session, and run work in transactions from one bounded queue. */
final class Workers implements AutoCloseable {
  static final int MOST_WAITING = 65_536;

  /** Writes that are waiting share a transaction, and so one flush, while it is this young. */
  private static final Duration SHARING_WINDOW = Duration.ofMillis(2);

  private final String store;
  private final String begin;
  private final long sharingNanos;
  private final Deque<Job<?>> waiting = new ArrayDeque<>();
  private final List<Thread> threads = new ArrayList<>();
  private boolean closed;

  private Workers(String store, String begin, Duration sharingWindow) {
    this.store = store;
    this.begin = begin;
    this.sharingNanos = sharingWindow.toNanos();
  }

  static Workers writing(String store, Session session) {
    var writer = new Workers(store, "BEGIN IMMEDIATE", SHARING_WINDOW);
    writer.start("writer", session);
    return writer;
  }

  /** Reads never share a transaction: its snapshot could be older than the later one. */
  static Workers reading(String store, List<Session> sessions) {
    var readers = new Workers(store, "BEGIN", Duration.ZERO);
    sessions.forEach(session -> readers.start("reader", session));
    return readers;
  }

  synchronized <T> CompletableFuture<T> submit(Work<T> work) {
    if (closed) {
      return CompletableFuture.failedFuture(new StoreException(store + " is closed"));
    }
    if (waiting.size() >= MOST_WAITING) {
      return CompletableFuture.failedFuture(
          new StoreException(store + " is overloaded: " + MOST_WAITING + " calls are waiting"));
    }
    var job = new Job<>(work);
    waiting.add(job);
    notify();
    return job.future;
  }

  /** Takes no more work, and waits for what it has taken. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    try {
      for (Thread thread : threads) {
        if (!thread.equals(Thread.currentThread())) {
          thread.join();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void start(String role, Session session) {
    var thread = new Thread(() -> serve(session), "tagyard-sqlite-" + role);
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
  }

  private void serve(Session session) {
    try (session) {
      for (Job<?> job = take(); job != null; job = take()) {
        transact(session, job, sharingNanos);
      }
    }
  }

  /** An error fails the work that met it, not the thread, so that every future completes. */
  private void transact(Session session, Job<?> first, long windowNanos) {
    List<Job<?>> jobs = new ArrayList<>(List.of(first));
    try {
      session.update(begin);
      long started = System.nanoTime();
      first.run(session);
      for (Job<?> next; System.nanoTime() - started < windowNanos && (next = poll()) != null; ) {
        jobs.add(next);
        next.run(session);
      }
      commit(session);
    } catch (SQLException | Failures.InDoubt | RuntimeException | Error e) {
      session.recover();
      fail(session, jobs, e);
      return;
    }
    session.committed();
    jobs.forEach(Job::succeed);
  }

  private static void commit(Session session) throws SQLException, Failures.InDoubt {
    try {
      session.update("COMMIT");
    } catch (SQLException e) {
      if (Failures.codeOf(e) == SQLiteErrorCode.SQLITE_FULL) {
        throw e;
      }
      throw new Failures.InDoubt(e);
    }
  }

  private void fail(Session session, List<Job<?>> jobs, Throwable error) {
    if (Failures.codeOf(error) == SQLiteErrorCode.SQLITE_BUSY) {
      // The rest have been waiting for the same lock, and must not each wait for it in turn.
      jobs.addAll(drain());
    } else if (jobs.size() > 1 && !(error instanceof Failures.InDoubt)) {
      jobs.forEach(job -> transact(session, job, 0));
      return;
    }
    StoreException failure = Failures.of("cannot use " + store, error);
    jobs.forEach(job -> job.future.completeExceptionally(failure));
  }

  /** The next job, or null once there will be none. */
  private synchronized @Nullable Job<?> take() {
    while (waiting.isEmpty() && !closed) {
      try {
        wait();
      } catch (InterruptedException e) {
        // A caller's callback left the flag set. Only closing ends this thread.
      }
    }
    return waiting.poll();
  }

  private synchronized @Nullable Job<?> poll() {
    return waiting.poll();
  }

  private synchronized List<Job<?>> drain() {
    List<Job<?>> all = List.copyOf(waiting);
    waiting.clear();
    return all;
  }

  private static final class Job<T> {
    private final Work<T> work;
    private final CompletableFuture<T> future = new CompletableFuture<>();
    private @Nullable T result;

    Job(Work<T> work) {
      this.work = work;
    }

    void run(Session session) throws SQLException {
      result = work.run(session);
    }

    void succeed() {
      future.complete(result);
    }
  }
}
