package dev.tagyard.contract.fault;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.Store;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The {@link Defect}s of reading. */
final class BrokenReads {
  private BrokenReads() {}

  static Store sortingByUtf16(Store store) {
    Comparator<ScanKey> javaOrder = comparing(key -> FlatKeys.join(key.parts()));
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<List<ScanKey>> scan(TenantId tenant, Range range) {
        return super.scan(tenant, range)
            .thenApply(keys -> keys.stream().sorted(range.order().of(javaOrder)).toList());
      }
    };
  }

  static Store includingHighBounds(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<List<ScanKey>> scan(TenantId tenant, Range range) {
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

  static Store forgettingAliases(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<List<Tag>> tagsNamed(TenantId tenant, Set<TagName> names) {
        return super.tagsNamed(tenant, names)
            .thenApply(tags -> tags.stream().filter(tag -> names.contains(tag.name())).toList());
      }
    };
  }

  static Store reportingZeroCounts(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Map<TagId, TagCounts>> counts(TenantId tenant, Set<TagId> ids) {
        return super.counts(tenant, ids)
            .thenApply(
                found ->
                    ids.stream()
                        .collect(toMap(id -> id, id -> found.getOrDefault(id, TagCounts.ZERO))));
      }
    };
  }

  static Store workingOutStatuses(Store store) {
    UnaryOperator<Tagging> asOfNow = it -> it.withStatus(it.schedule().statusAt(Instant.now()));
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> keys) {
        return super.taggings(tenant, keys)
            .thenApply(found -> found.stream().map(asOfNow).toList());
      }
    };
  }

  static Store compactingJson(Store store) {
    UnaryOperator<Document> compact =
        it -> new Document(it.kind(), it.id(), it.version(), it.data().replace("\": ", "\":"));
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<List<Document>> documents(
          TenantId tenant, String kind, @Nullable String afterId, int limit) {
        return super.documents(tenant, kind, afterId, limit)
            .thenApply(found -> found.stream().map(compact).toList());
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
