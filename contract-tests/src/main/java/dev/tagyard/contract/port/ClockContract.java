package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.Contract;
import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.SharedSandbox;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The store's own clock, where it has one. */
public interface ClockContract extends Contract {
  /** Room for a server on another machine, yet too little for a wrong unit or time zone. */
  Duration CLOCK_TOLERANCE = Duration.ofSeconds(30);

  @Test
  default void aStoresClockTellsThePresentTimeToEveryNodeOrToNone(SharedSandbox shared) {
    Instant earliest = Instant.now().minus(CLOCK_TOLERANCE);
    Optional<Instant> first = shared.firstNode().time().join();
    Optional<Instant> second = shared.secondNode().time().join();
    Instant latest = Instant.now().plus(CLOCK_TOLERANCE);

    assertThat(second.isPresent()).isEqualTo(first.isPresent());
    first.ifPresent(time -> assertThat(time).isBetween(earliest, latest));
    second.ifPresent(time -> assertThat(time).isBetween(earliest, latest));
  }

  @Test
  default void aClockThatCannotBeReadFailsAndIsNotTakenForNone(Sandbox sandbox) {
    Store store = sandbox.open();
    boolean hasClock = store.time().join().isPresent();

    store.close();

    if (hasClock) {
      assertThatThrownBy(store.time()::join).cause().isInstanceOf(StoreException.class);
    } else {
      assertThat(store.time().join()).isEmpty();
    }
  }
}
