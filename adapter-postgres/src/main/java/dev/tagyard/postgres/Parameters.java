package dev.tagyard.postgres;

import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.PackedKeys;
import dev.tagyard.port.Range;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns keys, writes and events into the arrays that the functions of {@code functions.sql} take.
 */
final class Parameters {
  private final List<@Nullable Object> values = new ArrayList<>();

  Parameters(@Nullable Object... leading) {
    values.addAll(Arrays.asList(leading));
  }

  /** Adds all of the parameters of {@code store_write} but the tenant. */
  Parameters writes(List<Write> writes, List<EventBlock> blocks) {
    List<Write> entries = new ArrayList<>();
    List<Write> taggings = new ArrayList<>();
    for (Write write : writes) {
      Keyspace keyspace = write.key().keyspace();
      if (keyspace.equals(Keyspace.OF_ENTITY)) {
        taggings.add(write);
      } else if (keyspace.equals(Keyspace.DOCUMENTS) && !write.isDelete()) {
        // A swap may have made it since the commit was decided.
        entries.add(Write.put(write.key(), write.value()));
      } else if (!Keyspace.TAGGING_INDEXES.contains(keyspace)) {
        entries.add(write);
      }
    }
    return entries(entries)
        .taggings(taggings)
        .array(blocks, Long[]::new, EventBlock::last)
        .array(blocks, byte[][]::new, EventBlock::bytes);
  }

  Parameters keys(List<StoreKey> keys) {
    return array(keys, byte[][]::new, Parameters::pack);
  }

  /** Adds the four columns of a tagging's primary key. */
  Parameters taggingKeys(List<StoreKey> keys) {
    return array(keys, String[]::new, key -> key.parts().get(0))
        .array(keys, String[]::new, key -> key.parts().get(1))
        .array(keys, byte[][]::new, key -> pack(key, 2, 3))
        .array(keys, byte[][]::new, key -> pack(key, 3, 4));
  }

  /** Adds a range's ends, in the form that its table's function takes. */
  Parameters ends(Range range) {
    if (TaggingIndex.holds(range.keyspace())) {
      values.addAll(TaggingIndex.parameters(range));
    } else {
      PackedKeys.Interval interval = PackedKeys.interval(range, 0);
      values.add(interval.low());
      values.add(interval.high());
    }
    return this;
  }

  @Nullable Object[] toArray() {
    return values.toArray();
  }

  static byte[] pack(StoreKey key) {
    return PackedKeys.pack(key, 0);
  }

  private static byte[] pack(StoreKey key, int from, int to) {
    return PackedKeys.pack(key.keyspace(), key.parts().subList(0, to), from);
  }

  private Parameters entries(List<Write> writes) {
    return sortByKind(writes)
        .array(writes, Short[]::new, write -> (short) write.key().keyspace().number())
        .array(writes, byte[][]::new, write -> pack(write.key()))
        .array(writes, String[]::new, Write::value);
  }

  /** The indexes' columns come from the value, since a commit names only the keys that change. */
  private Parameters taggings(List<Write> writes) {
    sortByKind(writes);
    List<Tagging> stored =
        writes.stream()
            .filter(write -> !write.isDelete())
            .map(write -> RecordCodec.TAGGING.decode(write.key(), write.value()))
            .toList();
    return taggingKeys(writes.stream().map(Write::key).toList())
        .array(writes, byte[][]::new, write -> pack(write.key(), 0, 2))
        .array(stored, Boolean[]::new, Tagging::isActive)
        .array(stored, byte[][]::new, Parameters::packAppliedAt)
        .array(writes, String[]::new, Write::value);
  }

  private static byte[] packAppliedAt(Tagging tagging) {
    List<String> parts = List.of(tagging.tagger().id(), StoreKey.timePart(tagging.appliedAt()));
    return PackedKeys.pack(Keyspace.APPLIED_BY_TAGGER, parts, 1);
  }

  /** Puts insertions first and deletions last, and adds where the insertions and the puts end. */
  private Parameters sortByKind(List<Write> writes) {
    writes.sort(Comparator.comparing(Write::kind));
    values.add((int) writes.stream().filter(write -> write.kind() == Write.Kind.INSERT).count());
    values.add((int) writes.stream().filter(write -> !write.isDelete()).count());
    return this;
  }

  private <T, E> Parameters array(List<T> rows, IntFunction<E[]> newArray, Function<T, E> column) {
    values.add(rows.stream().map(column).toArray(newArray));
    return this;
  }
}
