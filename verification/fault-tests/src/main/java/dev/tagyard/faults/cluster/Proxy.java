package dev.tagyard.faults.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.function.Predicate;

/** Relays loopback connections, and on demand lets a write through but not its reply. */
final class Proxy implements AutoCloseable {
  /**
   * A pipelined reply may be an earlier request's, so a doomed connection lives a little longer.
   */
  private static final Duration LINGER = Duration.ofMillis(100);

  private static final int BACKLOG = 256;
  private static final int BUFFER_BYTES = 32 * 1024;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicInteger cuts = new AtomicInteger();
  private final ServerSocket listener;
  private final IntSupplier target;
  private final String signOfAWrite;
  private volatile boolean cutting;

  Proxy(IntSupplier target, String signOfAWrite) {
    this.target = target;
    this.signOfAWrite = signOfAWrite;
    try {
      listener = new ServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** How many connections it has cut with a reply on its way. */
  int cuts() {
    return cuts.get();
  }

  boolean isCutting() {
    return cutting;
  }

  /** Cuts each connection that carries a write, until {@code wait} returns. */
  void cutDuring(Runnable wait) {
    cutting = true;
    try {
      wait.run();
    } finally {
      cutting = false;
    }
  }

  @Override
  public void close() {
    hangUp(listener);
    sockets.forEach(this::hangUp);
    threads.shutdownNow();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket caller = listener.accept();
        threads.execute(() -> relay(caller));
      } catch (IOException e) {
        hangUp(listener);
      }
    }
  }

  private void relay(Socket caller) {
    var callee = new Socket();
    var doomed = new AtomicBoolean();
    sockets.addAll(List.of(caller, callee));
    try {
      callee.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), target.getAsInt()));
    } catch (IOException e) {
      hangUp(caller, callee);
      return;
    }
    threads.execute(
        () ->
            pump(
                callee,
                caller,
                reply -> {
                  if (!doomed.get()) {
                    return true;
                  }
                  cuts.incrementAndGet();
                  LockSupport.parkNanos(LINGER.toNanos());
                  return false;
                }));
    pump(
        caller,
        callee,
        request -> {
          if (cutting && ISO_8859_1.decode(request).toString().contains(signOfAWrite)) {
            doomed.set(true);
          }
          return true;
        });
  }

  /** Copies until either side goes away or a chunk may not pass, and then closes both. */
  private void pump(Socket from, Socket to, Predicate<ByteBuffer> mayPass) {
    byte[] buffer = new byte[BUFFER_BYTES];
    try {
      to.setTcpNoDelay(true);
      int length;
      while ((length = from.getInputStream().read(buffer)) >= 0
          && mayPass.test(ByteBuffer.wrap(buffer, 0, length))) {
        to.getOutputStream().write(buffer, 0, length);
      }
    } catch (IOException expected) {
      // Broken connections are what a run is made of.
    } finally {
      hangUp(from, to);
    }
  }

  private void hangUp(Closeable... ends) {
    for (Closeable end : ends) {
      try {
        end.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    sockets.removeIf(Socket::isClosed);
  }
}
