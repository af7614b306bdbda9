package dev.tagyard.contract.server;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** A Redis Cluster of three primaries, each with a third of the slots. */
public final class RedisCluster implements Server {
  private static final int NODES = 3;
  private static final int SLOTS = 16_384;

  private final List<RedisServer> nodes = new ArrayList<>();

  private RedisCluster() {}

  /** Starts a private cluster of local processes. Each is {@link RedisServer#durable}. */
  public static RedisCluster start() {
    return startWith("always");
  }

  /** For tests that crash nothing, and so need not wait for the disk. */
  static RedisCluster unsynced() {
    return startWith("no");
  }

  private static RedisCluster startWith(String fsync) {
    var cluster = new RedisCluster();
    for (int index = 0; index < NODES; index++) {
      String busPort = Integer.toString(LocalProcess.freePort());
      RedisServer node =
          RedisServer.durable(
              "--cluster-enabled", "yes", "--cluster-port", busPort, "--appendfsync", fsync);
      node.command("CLUSTER SET-CONFIG-EPOCH " + (index + 1));
      node.command(
          "CLUSTER ADDSLOTSRANGE "
              + (index * SLOTS / NODES)
              + " "
              + ((index + 1) * SLOTS / NODES - 1));
      cluster.nodes.forEach(
          earlier ->
              earlier.command(
                  "CLUSTER MEET " + LocalProcess.HOST + " " + node.port() + " " + busPort));
      cluster.nodes.add(node);
    }
    cluster.awaitHealthy();
    return cluster;
  }

  /** Nodes tell clients their ports, so the container's must be the host's. */
  static Server container() {
    List<Integer> ports = Stream.generate(LocalProcess::freePort).distinct().limit(NODES).toList();
    var script = new StringBuilder();
    for (int index = 0; index < NODES; index++) {
      script.append(
          ("valkey-server --port %1$d --cluster-port %2$d --cluster-enabled yes --cluster-config-file %1$d.conf --appendonly yes --appenddirname %1$d --protected-mode no --daemonize yes;"
                  + " until valkey-cli -p %1$d ping; do sleep 0.1; done; ")
              .formatted(ports.get(index), 1_001 + index));
    }
    script.append("valkey-cli --cluster-yes --cluster create");
    ports.forEach(port -> script.append(" 127.0.0.1:").append(port));
    ports.forEach(
        port ->
            script.append(
                "; until valkey-cli -p %d cluster info | grep state:ok; do sleep 0.1; done"
                    .formatted(port)));
    script.append("; echo cluster ready; sleep infinity");

    GenericContainer<?> container = new GenericContainer<>(RedisServer.IMAGE);
    container.setPortBindings(ports.stream().map(port -> port + ":" + port).toList());
    container
        .withCommand("sh", "-c", script.toString())
        .waitingFor(Wait.forLogMessage("cluster ready.*", 1))
        .start();
    return Server.started(urlOf(ports.get(0)), container::stop);
  }

  private static String urlOf(int port) {
    return "redis+cluster://" + LocalProcess.HOST + ":" + port;
  }

  /** In the order of their slots. {@link #url} names the first. */
  public List<RedisServer> nodes() {
    return List.copyOf(nodes);
  }

  /** Waits until every node serves, as one that has restarted soon does. */
  public void awaitHealthy() {
    await("the cluster")
        .atMost(Duration.ofSeconds(90))
        .until(
            () ->
                nodes.stream()
                    .allMatch(node -> node.command("CLUSTER INFO").contains("cluster_state:ok")));
  }

  @Override
  public String url() {
    return urlOf(nodes.get(0).port());
  }

  @Override
  public void close() {
    nodes.forEach(RedisServer::close);
  }
}
