package dev.tagyard.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process when it runs out of memory, so that it is restarted rather than left with dead
 * threads. The launchers have the JVM do that. This is for {@code java -jar}, and for memory
 * outside the heap: it sees an error that ends a thread, or that is caught and logged.
 */
final class OutOfMemoryExit extends Handler implements Thread.UncaughtExceptionHandler {
  /** The status that the JVM's {@code ExitOnOutOfMemoryError} uses. */
  private static final int STATUS = 3;

  private static final int MAX_CAUSES = 10;

  /** Allocated in advance, since there may be no memory for it later. */
  private static final byte[] MESSAGE =
      "tagyard: out of memory; give it more with -Xmx\n".getBytes(UTF_8);

  private OutOfMemoryExit() {}

  static void install() {
    var exit = new OutOfMemoryExit();
    Thread.setDefaultUncaughtExceptionHandler(exit);
    Logger.getLogger("").addHandler(exit);
  }

  @Override
  public void uncaughtException(Thread thread, Throwable failure) {
    haltIfOutOfMemory(failure);
    System.getLogger(Main.class.getName())
        .log(System.Logger.Level.ERROR, "thread " + thread.getName() + " failed", failure);
  }

  @Override
  public void publish(LogRecord record) {
    haltIfOutOfMemory(record.getThrown());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private static void haltIfOutOfMemory(@Nullable Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        System.err.write(MESSAGE, 0, MESSAGE.length);
        System.err.flush();
        Runtime.getRuntime().halt(STATUS);
      }
    }
  }
}
