package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.memory.ChunkedRead;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The receipts that one commit sees: those stored, overlaid with those that it writes. */
public final class Receipts {
  /** How long an idempotency key is honoured. */
  public static final Duration LIFETIME = Duration.ofHours(24);

  /** Each {@link Receipt}, by a hash of its tenant, caller and idempotency key. */
  public static final Keyspace STORED = Keyspace.records(40, "receipts", Keyspace.Part.TEXT);

  /**
   * Lists of receipts, by when they expire. The receipts of a commit share lists, which spares each
   * write an index key of its own.
   */
  public static final Keyspace EXPIRIES =
      Keyspace.orderedRecords(41, "receipt-expiries", 0, Keyspace.Part.TIME, Keyspace.Part.TEXT);

  private static final int RECEIPTS_PER_LIST = 32;

  private final Function<StoreKey, Optional<Receipt>> stored;
  private final Instant now;
  private final Map<StoreKey, Receipt> written = new HashMap<>();
  private final Deque<Runnable> undo = new ArrayDeque<>();

  Receipts(Function<StoreKey, Optional<Receipt>> stored, Instant now) {
    this.stored = stored;
    this.now = now;
  }

  /** The receipts that a value of {@link #EXPIRIES} names. */
  public static List<StoreKey> listedIn(String list) {
    return Stream.of(list.split(",", -1)).map(STORED::key).toList();
  }

  /**
   * Deletes lists that have expired by a time, with their receipts. A receipt that has been written
   * again since is in a later list, and stays.
   */
  public static Command<Integer> deleting(Map<StoreKey, String> lists, Instant time) {
    List<StoreKey> listed =
        lists.values().stream().flatMap(list -> listedIn(list).stream()).distinct().toList();
    return Command.alone(
            builder -> {
              if (!builder.base().isEmpty()) {
                Stream<StoreKey> expired =
                    listed.stream().filter(key -> builder.receipts().hasExpired(key, time));
                builder.write(
                    Stream.concat(lists.keySet().stream(), expired).map(Write::delete).toList());
              }
              return lists.size();
            })
        .reading(listed);
  }

  static ChunkedRead<StoreKey, Receipt> reader(TagRepository repository, TenantId tenant) {
    return (wanted, sink) -> {
      Set<StoreKey> keys = Set.copyOf(wanted);
      return repository
          .get(tenant, STORED, keys)
          .thenAccept(
              found -> {
                Map<StoreKey, Receipt> receipts = new HashMap<>();
                found.forEach((key, text) -> receipts.put(key, Receipt.read(text)));
                long bytes = found.values().stream().mapToLong(String::length).sum();
                sink.accept(keys, receipts, bytes + (long) Footprint.KEY * keys.size());
              });
    };
  }

  /** Visits the receipts that a commit writes; null for one that it deletes. */
  static void forEachIn(Changes changes, BiConsumer<StoreKey, @Nullable Receipt> visit) {
    for (Write write : changes.entries()) {
      if (write.key().keyspace().equals(STORED)) {
        visit.accept(write.key(), write.isDelete() ? null : Receipt.read(write.value()));
      }
    }
  }

  /** Empty if there is none, or it has expired. */
  Optional<Receipt> find(StoreKey key) {
    return Optional.ofNullable(written.get(key))
        .or(() -> stored.apply(key))
        .filter(receipt -> !receipt.hasExpired(now));
  }

  void put(StoreKey key, String request, List<String> ids, Receipt.Items items) {
    Receipt replaced = written.put(key, new Receipt(request, expiry(), ids, items));
    undo.push(() -> written.compute(key, (unused, latest) -> replaced));
  }

  int savepoint() {
    return undo.size();
  }

  void rollBackTo(int savepoint) {
    while (undo.size() > savepoint) {
      undo.pop().run();
    }
  }

  /** What the commit with this version writes. */
  List<Write> writes(String version) {
    List<Write> writes = new ArrayList<>();
    List<String> hashes = new ArrayList<>();
    written.forEach(
        (key, receipt) -> {
          Write.Kind kind = stored.apply(key).isEmpty() ? Write.Kind.INSERT : Write.Kind.PUT;
          writes.add(new Write(kind, key, receipt.text()));
          hashes.add(key.part(Keyspace.Part.TEXT));
        });
    for (int from = 0; from < hashes.size(); from += RECEIPTS_PER_LIST) {
      List<String> list = hashes.subList(from, Math.min(hashes.size(), from + RECEIPTS_PER_LIST));
      writes.add(
          Write.insert(
              EXPIRIES.key(StoreKey.timePart(expiry()), version + from), String.join(",", list)));
    }
    return writes;
  }

  private boolean hasExpired(StoreKey key, Instant time) {
    return stored.apply(key).filter(receipt -> receipt.hasExpired(time)).isPresent();
  }

  private Instant expiry() {
    return now.plus(LIFETIME);
  }
}
