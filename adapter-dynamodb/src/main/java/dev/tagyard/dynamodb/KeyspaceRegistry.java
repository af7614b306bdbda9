package dev.tagyard.dynamodb;

import dev.tagyard.port.Keyspace;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The names of the keyspaces that any node has written to, in any tenant, so that a purge finds
 * them without a {@code Scan}. A name is stored before its first key and is never removed, so a
 * node can cache it, and a usual write costs nothing more.
 */
final class KeyspaceRegistry {
  private final Table table;

  /** At most 127, since each keyspace has its own number. */
  private final Set<String> registered = ConcurrentHashMap.newKeySet();

  KeyspaceRegistry(Table table) {
    this.table = table;
  }

  /** Reads the stored names, and caches them. */
  CompletableFuture<List<String>> load() {
    return table
        .query(ItemRange.of(Layout.KEYSPACES, Integer.MAX_VALUE))
        .thenApply(
            items -> {
              List<String> names = items.stream().map(item -> item.key().sort()).toList();
              registered.addAll(names);
              return names;
            });
  }

  /** Stores those names that are not known to be stored. */
  CompletableFuture<Void> register(Stream<Keyspace> keyspaces) {
    List<String> names =
        keyspaces
            .map(Keyspace::name)
            .filter(name -> !registered.contains(name))
            .distinct()
            .toList();
    return table
        .putAll(names.stream().map(name -> Item.at(new ItemKey(Layout.KEYSPACES, name))).toList())
        .thenRun(() -> registered.addAll(names));
  }
}
