package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What each format stored still opens whole. It is apart from the other contracts because it needs
 * more than a factory: a way to dump a sandbox as text, and to load that again, past the adapter.
 *
 * @param <S> the adapter's kind of sandbox
 */
public interface FormatContract<S extends Sandbox> {
  S newSandbox();

  /** The name of a format's {@link StoredSample}. */
  String sampleName(int format);

  /** All that the sandbox holds, its schema and format version included. */
  String dump(S sandbox) throws Exception;

  /** Loads a dump into a sandbox that no store has opened. */
  void load(String dump, S sandbox) throws Exception;

  /** A format's dump of the {@link FormatSample}. */
  default String sampleOf(int format) throws Exception {
    return StoredSample.read(
        sampleName(format),
        () -> {
          assertThat(format).as("the format to record").isEqualTo(StoreFormat.CURRENT);
          try (S sandbox = newSandbox()) {
            try (Store store = sandbox.open()) {
              FormatSample.writeTo(store);
            }
            return dump(sandbox);
          }
        });
  }

  static IntStream formats() {
    return IntStream.rangeClosed(1, StoreFormat.CURRENT);
  }

  @ParameterizedTest(name = "format {0}")
  @MethodSource("formats")
  default void aStoredSampleOpensWhole(int format) throws Exception {
    try (S sandbox = newSandbox()) {
      load(sampleOf(format), sandbox);

      try (Store store = sandbox.open()) {
        FormatSample.assertHeldBy(store);
      }
    }
  }

  @Test
  default void theEventsOfFormat1GetTheirHistoriesOnceANodeStarts() throws Exception {
    try (S sandbox = newSandbox()) {
      load(sampleOf(1), sandbox);
      FormatSample.assertBackfilledOn(sandbox.open());
    }
  }
}
