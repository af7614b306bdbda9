package dev.tagyard.engine.internal.query.index;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Postings by key and by number. The number of one that is dropped is used again. */
final class Postings<K, P extends Posting<K>> {
  /**
   * The size of a posting with its map entry and key, excluding its entities and the key's text.
   */
  private static final int POSTING_BYTES = 120;

  private final BiFunction<K, Integer, P> factory;
  private final Map<K, P> byKey = new HashMap<>();
  private final List<@Nullable P> byNumber = new ArrayList<>();
  private final Deque<Integer> freeNumbers = new ArrayDeque<>();
  private long bytes;

  Postings(BiFunction<K, Integer, P> factory) {
    this.factory = factory;
  }

  @Nullable P find(K key) {
    return byKey.get(key);
  }

  /** Null for a number that is not in use. */
  @Nullable P find(int number) {
    return byNumber.get(number);
  }

  P get(int number) {
    return requireNonNull(byNumber.get(number));
  }

  /** The key's posting, which is new and empty if it had none. */
  P open(K key) {
    P posting = byKey.get(key);
    if (posting == null) {
      if (freeNumbers.isEmpty()) {
        freeNumbers.push(byNumber.size());
        byNumber.add(null);
      }
      posting = factory.apply(key, freeNumbers.pop());
      byNumber.set(posting.number(), posting);
      byKey.put(key, posting);
      bytes += overheadOf(posting);
    }
    return posting;
  }

  void add(P posting, int entity) {
    bytes -= posting.bytes();
    posting.add(entity);
    bytes += posting.bytes();
  }

  void remove(P posting, int entity) {
    bytes -= posting.bytes();
    posting.remove(entity);
    bytes += posting.bytes();
  }

  void dropIfEmpty(P posting) {
    if (posting.size() == 0) {
      byKey.remove(posting.key());
      byNumber.set(posting.number(), null);
      freeNumbers.push(posting.number());
      bytes -= overheadOf(posting);
    }
  }

  void renumber(int[] numbers) {
    for (P posting : byKey.values()) {
      bytes -= posting.bytes();
      posting.renumber(numbers);
      bytes += posting.bytes();
    }
  }

  Collection<P> all() {
    return byKey.values();
  }

  /** One more than the highest number ever assigned. */
  int capacity() {
    return byNumber.size();
  }

  long bytes() {
    return bytes;
  }

  private long overheadOf(P posting) {
    return POSTING_BYTES + 2L * posting.key().toString().length();
  }
}
