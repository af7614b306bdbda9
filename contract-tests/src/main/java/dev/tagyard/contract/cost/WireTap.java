package dev.tagyard.contract.cost;

import dev.tagyard.port.StoreUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** A relay on loopback that counts round trips as they cross the wire, whatever the protocol. */
public final class WireTap implements AutoCloseable {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Meter meter = new Meter();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final String url;
  private final ServerSocket listener;

  /** Starts to relay to the server of a store URL, on {@code usualPort} if that names no port. */
  public WireTap(String url, int usualPort) throws IOException {
    this.url = url;
    StoreUrl server = StoreUrl.parse(url);
    listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    threads.execute(() -> accept(server.host().orElseThrow(), server.port().orElse(usualPort)));
  }

  public Meter meter() {
    return meter;
  }

  /** The same store URL, by way of this relay. */
  public String url() {
    return url.replaceFirst("(//([^/?]*@)?)[^/?]*", "$1localhost:" + listener.getLocalPort());
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }

  private void accept(String host, int port) {
    try {
      while (true) {
        Socket store = listener.accept();
        sockets.add(store);
        var server = new Socket(host, port);
        sockets.add(server);
        var answered = new AtomicReference<Runnable>(() -> {});
        threads.execute(() -> relay(store, server, () -> answered.set(meter.sent())));
        threads.execute(
            () -> relay(server, store, () -> hold(Objects.requireNonNull(answered.get()))));
      }
    } catch (IOException closed) {
      // The test is over, or the store will say that it cannot connect.
    }
  }

  private static void hold(Runnable answered) {
    LockSupport.parkNanos(Meter.HOLD.toNanos());
    answered.run();
  }

  private static void relay(Socket from, Socket to, Runnable beforeEachPiece) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
        beforeEachPiece.run();
        to.getOutputStream().write(buffer, 0, size);
      }
    } catch (IOException closed) {
      // One end has gone, and so the other is closed too.
    }
  }
}
