package dev.tagyard.contract.server;

import dev.tagyard.port.StoreUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A loopback port that stands for a server's DNS name. When it is moved, new connections reach the
 * new server, and open ones stay with the old.
 */
public final class MovableAddress implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final AtomicInteger accepted = new AtomicInteger();
  private final AtomicInteger toIgnore = new AtomicInteger();
  private final ServerSocket listener;
  private final String url;
  private volatile StoreUrl target;

  /** Starts by leading to the server of a URL, which must name its port. */
  public MovableAddress(String url) {
    target = StoreUrl.parse(url);
    try {
      listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.url =
        url.replaceFirst(
            "(?<before>//([^/?]*@)?)[^/?]*",
            "${before}" + LocalProcess.HOST + ":" + listener.getLocalPort());
    threads.execute(this::accept);
  }

  /** The first URL, by way of this address. */
  public String url() {
    return url;
  }

  public void moveTo(String url) {
    target = StoreUrl.parse(url);
  }

  /** Accepts the next connections and never answers them. */
  public void ignoreNext(int connections) {
    toIgnore.set(connections);
  }

  /** How many connections have been made. */
  public int connections() {
    return accepted.get();
  }

  @Override
  public void close() {
    try {
      listener.close();
      for (Socket socket : sockets) {
        socket.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      threads.shutdownNow();
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        sockets.add(client);
        accepted.incrementAndGet();
        if (toIgnore.getAndUpdate(left -> Math.max(0, left - 1)) == 0) {
          connect(client, target);
        }
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void connect(Socket client, StoreUrl to) throws IOException {
    try {
      var server = new Socket(to.host().orElseThrow(), to.port().orElseThrow());
      sockets.add(server);
      threads.execute(() -> relay(client, server));
      threads.execute(() -> relay(server, client));
    } catch (IOException serverIsDown) {
      client.close();
    }
  }

  private void relay(Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException closed) {
      // One end has gone, and so the other is closed too.
    } finally {
      sockets.remove(from);
    }
  }
}
