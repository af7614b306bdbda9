package dev.tagyard.faults.cluster;

import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.server.LocalProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;

/** One server process, with a proxy on each side of it. */
public final class Node implements AutoCloseable {
  /** The header that names a write, by which the proxy in front knows one. */
  public static final String ACTOR_HEADER = "Tagyard-Actor";

  /** Of all that is sent to a store, only a commit holds this field of a state or of metadata. */
  private static final String SIGN_OF_A_COMMIT = "\"write";

  private static final Duration SHORTEST_CUT = Duration.ofSeconds(1);

  private final LocalProcess process;
  private final Proxy toStore;
  private final Proxy fromClients;
  private volatile String pid = "";
  private volatile int port;
  private volatile boolean running;

  Node(String name, StoreProcess store) {
    process = LocalProcess.reserve(name);
    toStore = new Proxy(store::port, SIGN_OF_A_COMMIT);
    fromClients = new Proxy(() -> port, ACTOR_HEADER);
    NodeMain.publish(
        file(NodeMain.CONFIGURATION),
        String.format(
            "{store: '%s', port: 0, webhooks: {allowHosts: [%s]}}",
            store.urlThrough(toStore), LocalProcess.HOST));
    setClockOff(Duration.ZERO);
  }

  /** A node that loses its store as it starts gives up, so this tries until it has started. */
  public void start() {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(Waits.PATIENCE)
        .ignoreException(IllegalStateException.class)
        .untilAsserted(
            () -> {
              Files.deleteIfExists(file(NodeMain.READY));
              process.start(
                  Jvm.command(NodeMain.class, process.directory()),
                  () -> Files.exists(file(NodeMain.READY)));
              String[] ready = Files.readString(file(NodeMain.READY)).split(" ", 2);
              pid = ready[0];
              port = Integer.parseInt(ready[1]);
            });
    running = true;
  }

  /** True of a paused node too: its clients cannot tell. */
  public boolean isRunning() {
    return running;
  }

  /** Where to call it now. Calls take the proxy only while that has work to do. */
  public String url() {
    return "http://"
        + LocalProcess.HOST
        + ":"
        + (fromClients.isCutting() ? fromClients.port() : port);
  }

  public void kill() {
    running = false;
    process.kill();
  }

  public void pause(Duration time) {
    process.run(List.of("sh", "-c", "kill -STOP " + pid));
    try {
      Waits.sleep(time);
    } finally {
      process.run(List.of("sh", "-c", "kill -CONT " + pid));
    }
  }

  /** If the node runs, this returns once its clock has moved. */
  public void setClockOff(Duration offset) {
    NodeMain.publish(file(NodeMain.OFFSET), offset.toString());
    if (running) {
      Waits.require(
          "the node's clock to move",
          () -> NodeMain.read(file(NodeMain.OFFSET_IN_USE)).equals(offset));
    }
  }

  /** Loses the store's replies to its commits for a while, and returns how many. */
  public int loseStoreReplies() {
    return cut(toStore);
  }

  /** Loses its replies to clients' writes for a while, and returns how many. */
  public int loseClientReplies() {
    return cut(fromClients);
  }

  void saveLog(Path folder) throws IOException {
    if (Files.exists(process.log())) {
      Files.copy(
          process.log(),
          folder.resolve(process.log().getFileName()),
          StandardCopyOption.REPLACE_EXISTING);
    }
  }

  @Override
  public void close() {
    kill();
    toStore.close();
    fromClients.close();
    process.close();
  }

  private static int cut(Proxy proxy) {
    int before = proxy.cuts();
    proxy.cutDuring(
        () -> {
          Waits.require("a reply to lose", () -> proxy.cuts() > before);
          Waits.sleep(SHORTEST_CUT);
        });
    return proxy.cuts() - before;
  }

  private Path file(String name) {
    return process.directory().resolve(name);
  }
}
