package dev.tagyard.contract.fault;

import static java.util.Comparator.comparing;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The {@link Defect}s of reading. */
final class BrokenReads {
  private BrokenReads() {}

  static Store sortingByUtf16(Store store) {
    Comparator<StoreKey> javaOrder = comparing(key -> FlatKeys.join(key.parts()));
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
        return super.scan(tenant, range)
            .thenApply(keys -> keys.stream().sorted(range.order().of(javaOrder)).toList());
      }
    };
  }

  static Store includingHighBounds(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
        Bound high = range.high();
        return super.scan(tenant, high == null ? range : range.high(new Bound(high.parts(), true)));
      }
    };
  }

  /** A cache whose key leaves out the tenant. */
  static Store sharingDocuments(Store store) {
    Map<String, Document> written = new ConcurrentHashMap<>();
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<CommitOutcome> commit(Commit commit) {
        commit
            .changes()
            .documents()
            .forEach(change -> written.compute(change.latest().id(), (id, old) -> change.after()));
        return super.commit(commit);
      }

      @Override
      public CompletableFuture<Optional<Document>> document(
          TenantId tenant, String kind, String id) {
        return super.document(tenant, kind, id)
            .thenApply(own -> own.or(() -> Optional.ofNullable(written.get(id))));
      }
    };
  }

  /** Takes the floor from the oldest event, and so loses it with the last one. */
  static Store inferringTheFloor(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
        return super.read(tenant, after, limit)
            .thenCombine(
                super.read(tenant, 0, 1),
                (page, oldest) -> oldest.events().isEmpty() ? new LogPage(0, List.of()) : page);
      }
    };
  }

  /** Has a table for each keyspace that it knows, and none for the rest. */
  static Store knowingOnlyTheRecords(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<List<StoreKey>> scan(TenantId tenant, Range range) {
        return Keyspace.OF_RECORDS.contains(range.keyspace())
                || range.keyspace().equals(Keyspace.DOCUMENTS)
            ? super.scan(tenant, range)
            : CompletableFuture.completedFuture(List.of());
      }
    };
  }

  static Store takingEmptyForAbsent(Store store) {
    return rewritingValues(store, (key, value) -> value.isEmpty() ? null : value);
  }

  static Store forgettingAliases(Store store) {
    return rewritingValues(
        store,
        (key, value) ->
            key.keyspace().equals(Keyspace.TAGS)
                ? RecordCodec.TAG.encode(RecordCodec.TAG.decode(key, value).withAliases(List.of()))
                : value);
  }

  static Store workingOutStatuses(Store store) {
    return rewritingValues(
        store,
        (key, value) -> {
          if (!key.keyspace().equals(Keyspace.OF_ENTITY)) {
            return value;
          }
          Tagging stored = RecordCodec.TAGGING.decode(key, value);
          return RecordCodec.TAGGING.encode(
              stored.withStatus(stored.schedule().statusAt(Instant.now())));
        });
  }

  static Store compactingJson(Store store) {
    return rewritingValues(store, (key, value) -> value.replace("\": ", "\":"));
  }

  private static Store rewritingValues(
      Store store, BiFunction<StoreKey, String, @Nullable String> rewrite) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Map<StoreKey, String>> get(
          TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
        return super.get(tenant, keyspace, keys)
            .thenApply(
                found -> {
                  Map<StoreKey, String> rewritten = new HashMap<>(found);
                  found.keySet().forEach(key -> rewritten.computeIfPresent(key, rewrite));
                  return rewritten;
                });
      }
    };
  }

  /** Right for as long as there is one node. */
  static Store cachingHeads(Store store) {
    Map<TenantId, CompletableFuture<Head>> heads = new ConcurrentHashMap<>();
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Head> head(TenantId tenant) {
        return heads.computeIfAbsent(tenant, super::head);
      }

      @Override
      public CompletableFuture<CommitOutcome> commit(Commit commit) {
        return super.commit(commit).whenComplete((outcome, failure) -> heads.clear());
      }

      @Override
      public CompletableFuture<Head> swapClaim(
          TenantId tenant, @Nullable String expected, @Nullable String next) {
        return super.swapClaim(tenant, expected, next)
            .whenComplete((head, failure) -> heads.clear());
      }
    };
  }
}
