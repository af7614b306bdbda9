package dev.tagyard.engine.internal.write;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.HeapShare;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.Write;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The tags' counts that this node has written, so that its next commit need not read them. A
 * tenant's are kept for as long as every commit to it is this node's.
 */
final class CountCache {
  private final Cache<TenantId, Written> tenants =
      Caffeine.newBuilder()
          .maximumWeight(HeapShare.COUNT_CACHE.bytes())
          .<TenantId, Written>weigher(
              (tenant, written) -> Footprint.KEY * (1 + written.counts().size()))
          .executor(Runnable::run)
          .build();

  /**
   * The counts at a version. The next version updates the map in place; a batch that sees those
   * updates has a stale base, and cannot commit.
   */
  private record Written(String version, Map<TagId, TagCounts> counts) {}

  /** Those that are known at the head, as a view. */
  Map<TagId, TagCounts> at(TenantId tenant, Head head) {
    return Collections.unmodifiableMap(countsAt(tenant, head));
  }

  /** Those that are known before a commit, or after it if it has landed by now. */
  Map<TagId, TagCounts> around(Commit commit) {
    Map<TagId, TagCounts> before = at(commit.tenant(), commit.base());
    return before.isEmpty() ? at(commit.tenant(), commit.next()) : before;
  }

  void advance(Commit commit) {
    Map<TagId, TagCounts> counts = countsAt(commit.tenant(), commit.base());
    counts.putAll(writtenBy(commit));
    tenants.put(commit.tenant(), new Written(commit.next().version(), counts));
  }

  static Map<TagId, TagCounts> writtenBy(Commit commit) {
    Map<TagId, TagCounts> counts = new HashMap<>();
    for (Write write : commit.changes().entries()) {
      if (write.key().keyspace().equals(Keyspace.COUNTS)) {
        counts.put(
            write.key().tag(),
            write.kind() == Write.Kind.DELETE
                ? TagCounts.ZERO
                : RecordCodec.decodeCounts(write.value()));
      }
    }
    return counts;
  }

  private Map<TagId, TagCounts> countsAt(TenantId tenant, Head head) {
    Written written = tenants.getIfPresent(tenant);
    return written != null && written.version().equals(head.version())
        ? written.counts()
        : new ConcurrentHashMap<>();
  }
}
