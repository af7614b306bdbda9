package dev.tagyard.engine.internal.query.scan;

import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The members of one scan, read a block at a time. Blocks grow while the merge uses their keys, and
 * shrink while it skips them.
 */
public final class ScanSource implements Source {
  private static final int SMALLEST_BLOCK = 32;

  /** One seek moves through a block twice: past the member it landed on, then past the rest. */
  private static final int MOVES_PER_SEEK = 2;

  private final KeyOrder keyOrder;
  private final Range range;
  private final Set<String> types;
  private final Predicate<StoreKey> kept;
  private final Deque<Bound> members = new ArrayDeque<>();

  /** The member that the last key read belongs to. More keys of it may follow. */
  private Bound lastMember = KeyOrder.START;

  private @Nullable StoreKey lastKey;
  private boolean exhausted;
  private int block;
  private int moves;

  ScanSource(KeyOrder keyOrder, Range range, Set<String> types, Predicate<StoreKey> kept) {
    this.keyOrder = keyOrder;
    this.range = range;
    this.types = types;
    this.kept = kept;
  }

  /** The same scan, of keys that have one of these types, or any if there are none. */
  public ScanSource ofTypes(List<EntityType> listed) {
    return new ScanSource(
        keyOrder, range, listed.stream().map(EntityType::value).collect(toSet()), kept);
  }

  /** The same scan, of the keys that pass. */
  public ScanSource keeping(Predicate<StoreKey> filter) {
    return new ScanSource(keyOrder, range, types, kept.and(filter));
  }

  @Override
  public Bound seek(Bound at) {
    dropBefore(at);
    if (!members.isEmpty()) {
      return members.getFirst();
    }
    return exhausted ? KeyOrder.END : keyOrder.later(at, lastMember);
  }

  @Override
  public boolean holds(Bound at) {
    dropBefore(at);
    return at.equals(members.peekFirst());
  }

  @Override
  public Stream<ScanSource> scans() {
    return Stream.of(this);
  }

  /** Whether it must read a block to know what is at this position. */
  boolean needsRead(Bound at) {
    dropBefore(at);
    return members.isEmpty() && !exhausted && keyOrder.compare(at, lastMember) >= 0;
  }

  /** What to read next, given how many members the merge wants and how many keys it can hold. */
  Range nextBlock(Bound at, int wanted, int largest) {
    if (lastKey == null) {
      return resize(keyOrder.from(at, range), wanted + 1, largest);
    }
    if (at.equals(lastMember)) {
      return resize(after(lastKey), block * 2, largest);
    }
    return resize(
        keyOrder.from(at, range), moves > MOVES_PER_SEEK ? block * 2 : block / 2, largest);
  }

  void accept(List<StoreKey> keys) {
    for (StoreKey key : keys) {
      lastKey = key;
      lastMember = keyOrder.before(key);
      if (hasKeptType(key) && kept.test(key) && !lastMember.equals(members.peekLast())) {
        members.addLast(lastMember);
      }
    }
    exhausted = keys.size() < block;
    moves = 0;
  }

  private Range resize(Range next, int size, int largest) {
    block = Math.max(SMALLEST_BLOCK, Math.min(size, largest));
    return next.limit(block);
  }

  /** The range after a key. If the key's type is filtered out, it skips the rest of that type. */
  private Range after(StoreKey key) {
    if (hasKeptType(key)) {
      return range.after(key);
    }
    int throughType = range.keyspace().parts().indexOf(Keyspace.Part.TYPE) + 1;
    return range.from(new Bound(key.parts().subList(range.prefix().size(), throughType), false));
  }

  private boolean hasKeptType(StoreKey key) {
    return types.isEmpty() || types.contains(key.part(Keyspace.Part.TYPE));
  }

  private void dropBefore(Bound at) {
    int size = members.size();
    while (!members.isEmpty() && keyOrder.compare(members.getFirst(), at) < 0) {
      members.removeFirst();
    }
    moves += members.size() < size ? 1 : 0;
  }
}
