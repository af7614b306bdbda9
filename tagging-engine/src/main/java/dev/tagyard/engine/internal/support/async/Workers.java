package dev.tagyard.engine.internal.support.async;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A pool of threads for work that needs the processor and never blocks. Its threads end when idle
 * and it is never shut down, so closing the engine leaves no future incomplete.
 */
public final class Workers implements Executor {
  private final ThreadPoolExecutor pool;

  public Workers(int threads) {
    pool =
        new ThreadPoolExecutor(
            threads, threads, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Worker::new);
    pool.allowCoreThreadTimeOut(true);
  }

  @Override
  public void execute(Runnable work) {
    pool.execute(work);
  }

  /** Runs {@code work} at once if this thread is a worker, since a change of thread is costly. */
  public void runOnWorker(Runnable work) {
    if (Thread.currentThread() instanceof Worker) {
      work.run();
    } else {
      execute(work);
    }
  }

  private static final class Worker extends Thread {
    Worker(Runnable work) {
      super(work, "tagyard-worker");
      setDaemon(true);
    }
  }
}
