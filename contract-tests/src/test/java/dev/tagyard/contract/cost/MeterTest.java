package dev.tagyard.contract.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.port.StoreUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeterTest {
  private final Meter meter = new Meter();

  @Test
  void requestsThatWaitForEachOtherAreARoundTripEach() {
    Cost cost =
        meter.measure(
            () -> request().thenCompose(a -> request()).thenCompose(b -> request()).join());

    assertThat(cost).isEqualTo(new Cost(3, 3, 0, 0));
  }

  @Test
  void requestsInParallelCountOnceAndOneThatNothingWaitsForNotAtAll() {
    var replies = new CompletableFuture<String>();

    Cost cost =
        meter.measure(
            () -> {
              var both = List.of(meter.count(() -> replies), meter.count(() -> replies));
              replies.complete("reply");
              both.forEach(CompletableFuture::join);
              meter.count(CompletableFuture::new);
            });

    assertThat(cost).isEqualTo(new Cost(1, 3, 0, 0));
  }

  @Test
  void theWireTapCountsEachExchangeOnAConnection() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (var server = new ServerSocket(0, 0, loopback);
        var tap = new WireTap("echo://user:secret@localhost/path", server.getLocalPort());
        var client = new Socket(loopback, StoreUrl.parse(tap.url()).port().orElseThrow());
        Socket accepted = server.accept()) {
      Runnable exchange =
          () -> {
            pass(client, accepted);
            pass(accepted, client);
          };

      Cost cost = tap.meter().measure(() -> IntStream.range(0, 4).forEach(i -> exchange.run()));

      assertThat(cost.roundTrips()).isEqualTo(4);
    }
  }

  private static void pass(Socket from, Socket to) {
    try {
      from.getOutputStream().write(7);
      assertThat(to.getInputStream().read()).isEqualTo(7);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private CompletableFuture<String> request() {
    return meter.count(() -> CompletableFuture.completedFuture("reply"));
  }
}
