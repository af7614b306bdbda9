package dev.tagyard.redis;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Sends each request to the server that owns its key. A single server owns them all.
 *
 * <p>The library's cluster client needs every node to connect, and hides whether a failed request
 * was sent, which a commit's outcome rests on. So this routes over plain connections. It is
 * confined to one event loop.
 */
final class SlotRouter {
  private static final int MAX_REDIRECTS = 5;

  private final Vertx vertx;
  private final RedisSettings settings;
  private final Map<Address, ServerConnection> connections = new LinkedHashMap<>();
  private final Address[] owners = new Address[HashSlot.COUNT];

  SlotRouter(Vertx vertx, RedisSettings settings) {
    this.vertx = vertx;
    this.settings = settings;
    Arrays.fill(owners, settings.seed());
    connectionTo(settings.seed());
  }

  /** Learns which nodes there are and what each owns, and returns the primaries. */
  Future<Set<Address>> discover() {
    Address seed = settings.seed();
    if (!settings.isCluster()) {
      return Future.succeededFuture(Set.of(seed));
    }
    return sendTo(seed, Request.cmd(Command.CLUSTER).arg("SLOTS"))
        .map(
            ranges -> {
              Set<Address> primaries = new LinkedHashSet<>();
              for (Response range : ranges) {
                Address primary = announced(range.get(2));
                primaries.add(primary);
                Arrays.fill(
                    owners, range.get(0).toInteger(), range.get(1).toInteger() + 1, primary);
                for (int node = 2; node < range.size(); node++) {
                  connectionTo(announced(range.get(node)));
                }
              }
              return primaries;
            });
  }

  private Address announced(Response node) {
    return settings.seed().peer(Objects.toString(node.get(0), ""), node.get(1).toInteger());
  }

  Future<Response> sendTo(Address node, Request request) {
    return connectionTo(node).send(connection -> connection.send(request));
  }

  Future<Response> send(String key, Request request) {
    return sendToOwner(HashSlot.of(key), request, MAX_REDIRECTS);
  }

  private Future<Response> sendToOwner(int slot, Request request, int redirectsLeft) {
    Address owner = owners[slot];
    return sendTo(owner, request)
        .recover(error -> recover(slot, request, owner, Failure.of(error), redirectsLeft));
  }

  private Future<Response> recover(
      int slot, Request request, Address node, Failure failure, int redirectsLeft) {
    if (failure.is("MOVED") && redirectsLeft > 0) {
      owners[slot] = redirection(node, failure);
      return sendToOwner(slot, request, redirectsLeft - 1);
    }
    if (failure.is("ASK") && redirectsLeft > 0) {
      Address importing = redirection(node, failure);
      return connectionTo(importing)
          .send(
              connection -> {
                connection.send(Request.cmd(Command.ASKING));
                return connection.send(request);
              })
          .recover(
              error -> recover(slot, request, importing, Failure.of(error), redirectsLeft - 1));
    }
    if (failure.is("READONLY")) {
      connectionTo(node)
          .drop("the server has become a replica"); // Its name may lead to the new primary.
    } else if (failure.isOutage() && owners[slot].equals(node)) {
      Address other = after(node); // It will redirect to whichever node takes over.
      Arrays.setAll(owners, each -> owners[each].equals(node) ? other : owners[each]);
    }
    return Future.failedFuture(failure);
  }

  /** Reads {@code MOVED 3999 10.0.0.7:6381}. */
  private static Address redirection(Address from, Failure failure) {
    String reply = failure.reason();
    int colon = reply.lastIndexOf(':');
    return from.peer(
        reply.substring(reply.lastIndexOf(' ') + 1, colon),
        Integer.parseInt(reply.substring(colon + 1)));
  }

  /** The next known node, going round. */
  Address after(Address node) {
    List<Address> known = List.copyOf(connections.keySet());
    return known.get((known.indexOf(node) + 1) % known.size());
  }

  void dropAll(String reason) {
    List.copyOf(connections.values()).forEach(each -> each.drop(reason));
  }

  private ServerConnection connectionTo(Address node) {
    // A cluster's replica needs no check: it redirects every request to its primary.
    boolean primaryOnly = !settings.isCluster();
    return connections.computeIfAbsent(
        node, unused -> new ServerConnection(vertx, settings, node, primaryOnly));
  }
}
