package dev.tagyard.engine.internal.files.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TextForm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.type.StringDataType;

/** Sorted tables in a temporary file, for one thread's records that may not fit in memory. */
public final class Spool implements AutoCloseable {
  private static final int CACHE_MEGABYTES = 1;
  private static final int UNSAVED_BYTES = 2 << 20;

  /** The cache, the unsaved pages and their copy on its way out, and a page of records in hand. */
  private static final long HEAP_BYTES = 8 << 20;

  /** A small budget must still have room for the tenant's requests. */
  private static final int LEAST_SPOOLS_PER_TENANT = 8;

  private static final Duration WAIT_FOR_MEMORY = Duration.ofSeconds(20);

  private static final int PAGE = 64;

  private final Reservation memory;
  private final MVStore file;
  private int tables;

  /** The file is unlinked at once, so nobody else can open it and a crash leaves nothing. */
  public Spool(StoreHandle store, TenantId tenant) {
    memory = store.memory().open(tenant, MemoryBudget.Use.REQUESTS);
    long share = store.memory().reservationLimit() / LEAST_SPOOLS_PER_TENANT;
    Await.result(memory.await(Math.min(HEAP_BYTES, share), WAIT_FOR_MEMORY));
    try {
      Path path = Files.createTempFile("tagyard-", ".spool");
      try {
        file =
            new MVStore.Builder()
                .fileName(path.toString())
                .cacheSize(CACHE_MEGABYTES)
                .cacheConcurrency(1)
                .autoCommitDisabled()
                .autoCommitBufferSize(0)
                .open();
      } finally {
        Files.delete(path);
      }
    } catch (IOException | MVStoreException e) {
      memory.close();
      throw unwritable(e);
    }
  }

  /** A new table whose values are kept as lists of text. */
  public <T> Table<T> table(Function<T, List<String>> write, Function<List<String>, T> read) {
    return new Table<>(write, read);
  }

  /** A new table of records, with every field that a store keeps. */
  public <T> Table<T> table(Keyspace keyspace, RecordCodec<T> codec) {
    return table(
        record ->
            Stream.concat(Stream.of(codec.encode(record)), codec.keyOf(record).parts().stream())
                .toList(),
        texts ->
            codec.decode(new StoreKey(keyspace, texts.subList(1, texts.size())), texts.get(0)));
  }

  /** A new table of events. */
  Table<Envelope> eventTable() {
    return table(
        event -> {
          List<String> texts = new ArrayList<>();
          TextForm.fieldsOf(event).forEach((name, value) -> Collections.addAll(texts, name, value));
          return texts;
        },
        texts -> {
          Map<String, String> fields = new HashMap<>();
          for (int i = 0; i < texts.size(); i += 2) {
            fields.put(texts.get(i), texts.get(i + 1));
          }
          return TextForm.EVENT.read(fields);
        });
  }

  /** A new table of values that are spelled as one text. */
  public <T> Table<T> textTable(Function<String, T> parse) {
    return table(value -> List.of(value.toString()), texts -> parse.apply(texts.get(0)));
  }

  @Override
  public void close() {
    try (memory) {
      file.closeImmediately();
    }
  }

  /** The refusal for any temporary file that fails. */
  public static Refusal unwritable(Exception cause) {
    return Code.STORE_UNAVAILABLE
        .refusal("a temporary file cannot be written; make room in java.io.tmpdir, or move that")
        .causedBy(cause);
  }

  /** Values by key. A key's parts hold no control character, and sort as a store sorts them. */
  public final class Table<T> {
    private final MVMap<String, String[]> map =
        file.openMap(
            Integer.toString(tables++),
            new MVMap.Builder<String, String[]>().keyType(StringDataType.INSTANCE));
    private final Function<T, List<String>> write;
    private final Function<List<String>, T> read;

    private Table(Function<T, List<String>> write, Function<List<String>, T> read) {
      this.write = write;
      this.read = read;
    }

    /** Returns whether it replaced a different value. */
    public boolean put(List<String> key, T value) {
      String[] texts = write.apply(value).toArray(String[]::new);
      String[] before = map.put(join(key), texts);
      saveIfLarge();
      return before != null && !Arrays.equals(before, texts);
    }

    public void remove(List<String> key) {
      map.remove(join(key));
      saveIfLarge();
    }

    public boolean has(List<String> key) {
      return map.containsKey(join(key));
    }

    public Optional<T> get(List<String> key) {
      return Optional.ofNullable(map.get(join(key))).map(this::decode);
    }

    public Stream<T> values() {
      return under(List.of());
    }

    /** The values whose keys start with these parts, in order. */
    public Stream<T> under(List<String> prefix) {
      return under(prefix, List.of());
    }

    /** The same, from the first key whose further parts are not less than {@code from}. */
    public Stream<T> under(List<String> prefix, List<String> from) {
      String first = join(prefix) + join(from);
      String last = join(prefix) + Character.MAX_VALUE;
      return Pager.<Map.Entry<String, String[]>>stream(
              PAGE, row -> page(row == null ? first : row.getKey() + '\0', last))
          .flatMap(List::stream)
          .map(row -> decode(row.getValue()));
    }

    /** Reads with a short-lived cursor, because the file reuses the space of replaced pages. */
    private List<Map.Entry<String, String[]>> page(String first, String last) {
      List<Map.Entry<String, String[]>> rows = new ArrayList<>();
      Cursor<String, String[]> cursor = map.cursor(first, last, false);
      while (rows.size() < PAGE && cursor.hasNext()) {
        rows.add(Map.entry(cursor.next(), cursor.getValue()));
      }
      return rows;
    }

    private T decode(String[] texts) {
      return read.apply(List.of(texts));
    }
  }

  private void saveIfLarge() {
    try {
      if (file.getUnsavedMemory() > UNSAVED_BYTES) {
        file.commit();
      }
    } catch (MVStoreException e) {
      throw unwritable(e);
    }
  }

  /** One character for each UTF-8 byte, so that Java's order of texts is the order of bytes. */
  private static String join(List<String> parts) {
    var key = new StringBuilder();
    parts.forEach(part -> key.append(part).append('\0'));
    return new String(key.toString().getBytes(UTF_8), ISO_8859_1);
  }
}
