package dev.tagyard.port;

import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Opens a store again while it times out, as it can when a busy machine starts a JVM. Any other
 * failure, such as a wrong password, is thrown at once.
 */
public final class ConnectRetry {
  /** There is no pause between them, since each has already waited for its timeout. */
  public static final int MAX_ATTEMPTS = 5;

  private static final System.Logger LOG = System.getLogger(ConnectRetry.class.getName());

  private ConnectRetry() {}

  /**
   * Blocks until opening succeeds or the attempts run out.
   *
   * @param opening blocks, and leaves nothing open when it fails
   * @param isTimeout is asked about a failure and each of its causes
   */
  public static <T> T run(Supplier<T> opening, Predicate<Throwable> isTimeout) {
    for (int attempt = 1; ; attempt++) {
      try {
        return opening.get();
      } catch (StoreException e) {
        if (attempt == MAX_ATTEMPTS || !anyCause(e, isTimeout)) {
          throw e;
        }
        LOG.log(System.Logger.Level.WARNING, "Connecting again: " + e.getMessage());
      }
    }
  }

  private static boolean anyCause(Throwable failure, Predicate<Throwable> test) {
    Throwable cause = failure.getCause();
    return test.test(failure) || (cause != null && anyCause(cause, test));
  }
}
