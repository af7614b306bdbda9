package dev.tagyard.engine.internal.files.dryrun;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The latest write to each key of a dry run, in a temporary file. Its calls may block. */
final class UnsentWrites implements AutoCloseable {
  /** The indexes that no decision on an entity reads. Keeping them would double the work. */
  private static final Set<Keyspace> NOT_KEPT =
      Set.of(
          Keyspace.TAGGED_ENTITIES,
          Keyspace.BY_TAGGER,
          Keyspace.APPLIED_WITH_TAG,
          Keyspace.APPLIED_BY_TAGGER,
          Keyspace.STARTS,
          Keyspace.DUE);

  /** Decisions read these for one entity: their first part is followed by its type and id. */
  private static final Set<Keyspace> FILED_BY_ENTITY =
      Set.of(Keyspace.ENTITIES_OF_TAG, Keyspace.ENDS);

  private static final int PARTS_TO_ENTITY = 3;

  private final Spool spool;
  private final Map<Keyspace, Spool.Table<Write>> tables = new HashMap<>();

  UnsentWrites(Spool spool) {
    this.spool = spool;
  }

  synchronized void add(Commit commit) {
    for (Write write : commit.writes()) {
      StoreKey key = write.key();
      if (!NOT_KEPT.contains(key.keyspace())) {
        table(key.keyspace()).put(filed(commit.tenant(), key.keyspace(), key.parts()), write);
      }
    }
  }

  /** The writes to any of these keys. */
  synchronized List<Write> to(TenantId tenant, Keyspace keyspace, Set<StoreKey> keys) {
    Spool.Table<Write> table = table(keyspace);
    return keys.stream()
        .flatMap(key -> table.get(filed(tenant, keyspace, key.parts())).stream())
        .toList();
  }

  /** The first writes in a range, up to its limit. */
  synchronized List<Write> in(TenantId tenant, Range range) {
    if (range.order() != Order.ASC || range.high() != null || NOT_KEPT.contains(range.keyspace())) {
      throw new UnsupportedOperationException("a dry run cannot scan " + range);
    }
    Bound low = range.low();
    return table(range.keyspace())
        .under(
            filed(tenant, range.keyspace(), range.prefix()), low == null ? List.of() : low.parts())
        .dropWhile(write -> low != null && !low.inclusive() && isAt(low, range, write.key()))
        .limit(range.limit())
        .toList();
  }

  @Override
  public synchronized void close() {
    spool.close();
  }

  private static boolean isAt(Bound bound, Range range, StoreKey key) {
    int start = range.prefix().size();
    return key.parts().subList(start, start + bound.parts().size()).equals(bound.parts());
  }

  /** Files tend to list an entity's rows together, so keys that start with it dirty few pages. */
  private static List<String> filed(TenantId tenant, Keyspace keyspace, List<String> parts) {
    List<String> key = new ArrayList<>(parts);
    if (FILED_BY_ENTITY.contains(keyspace)) {
      Collections.rotate(key.subList(0, PARTS_TO_ENTITY), -1);
    }
    key.add(0, tenant.value());
    return key;
  }

  private Spool.Table<Write> table(Keyspace keyspace) {
    return tables.computeIfAbsent(
        keyspace,
        unused ->
            spool.table(
                write ->
                    Stream.concat(
                            Stream.of(write.kind().name(), write.value()),
                            write.key().parts().stream())
                        .toList(),
                texts ->
                    new Write(
                        Write.Kind.valueOf(texts.get(0)),
                        new StoreKey(keyspace, texts.subList(2, texts.size())),
                        texts.get(1))));
  }
}
