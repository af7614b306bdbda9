package dev.tagyard.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class ConnectRetryTest {
  private int attempts;

  @Test
  void repeatsARequestThatTimesOut() {
    assertThat(connect(2, new IOException(new TimeoutException()))).isEqualTo("connected");
    assertThat(attempts).isEqualTo(3);
  }

  @Test
  void givesUpOnAServerThatStaysSilent() {
    assertThatThrownBy(() -> connect(100, new TimeoutException()))
        .isInstanceOf(StoreException.class);
    assertThat(attempts).isEqualTo(ConnectRetry.MAX_ATTEMPTS);
  }

  @Test
  void throwsAnyOtherFailureAtOnce() {
    assertThatThrownBy(() -> connect(1, new IOException())).isInstanceOf(StoreException.class);
    assertThat(attempts).isEqualTo(1);
  }

  private String connect(int failures, Exception cause) {
    return ConnectRetry.run(
        () -> {
          if (++attempts <= failures) {
            throw new StoreException("no connection", cause);
          }
          return "connected";
        },
        TimeoutException.class::isInstance);
  }
}
