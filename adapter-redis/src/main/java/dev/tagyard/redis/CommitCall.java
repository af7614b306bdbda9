package dev.tagyard.redis;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TextForm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A commit as the keys and arguments of {@code commit.lua}. */
final class CommitCall {
  /** Lua cannot unpack 8,000 values. It is even, so that no pair is split. */
  private static final int MAX_ARGUMENTS = 2_000;

  private final TenantKeys tenant;
  private final Map<String, Integer> keyNumbers = new LinkedHashMap<>();
  private final List<String> arguments = new ArrayList<>();
  private final Map<Write, List<String>> gathered = new LinkedHashMap<>();

  private record Write(String command, String key) {}

  /** Only a first commit needs a {@code permit}. */
  CommitCall(Keys keys, Commit commit, String permit) {
    tenant = keys.of(commit.tenant());
    tenant.fixed().forEach(this::numberOf);
    Collections.addAll(
        arguments,
        commit.base().version(),
        requireNonNullElse(commit.base().claim(), ""),
        permit,
        keys.growth(),
        commit.tenant().value(),
        Integer.toString(tenant.prefix().length()),
        Integer.toString(keyNumbers.size()));
    addCounts(commit.changes().countDeltas());
    commit.events().forEach(this::addEvent);
    addChanges(commit.changes());
    add(
        new Write("HSET", tenant.head()),
        pairs(TextForm.HEAD.write(commit.next().withClaim(null))));
  }

  List<String> keys() {
    return List.copyOf(keyNumbers.keySet());
  }

  List<String> arguments() {
    return arguments;
  }

  private void addCounts(Map<TagId, TagCounts> deltas) {
    arguments.add(Integer.toString(deltas.size()));
    deltas.forEach(
        (tag, delta) ->
            Collections.addAll(
                arguments,
                tag.value(),
                Long.toString(delta.entities()),
                Long.toString(delta.taggings())));
  }

  private void addEvent(Envelope event) {
    Map<String, String> fields = TextForm.EVENT.write(event);
    List<String> entry =
        new ArrayList<>(List.of(fields.remove(RedisLog.SEQUENCE) + RedisLog.ID_SUFFIX));
    entry.addAll(pairs(fields));
    add(new Write("XADD", tenant.log()), entry);
  }

  private void addChanges(Changes changes) {
    changes.tags().forEach(change -> gatherRecord(tenant.tags(), Records.TAGS, change));
    changes
        .entities()
        .forEach(change -> gatherRecord(tenant.summaries(), Records.SUMMARIES, change));
    changes.taggings().forEach(change -> gatherRecord(tenant.taggings(), Records.TAGGINGS, change));
    for (Change<Document> change : changes.documents()) {
      gatherRecord(tenant.documents(), Records.DOCUMENTS, change);
      gatherMember(tenant.documentIds(), Records.DOCUMENTS.field(change.latest()), change);
    }
    changes
        .nameOwners()
        .forEach(
            (name, owner) -> gatherField(tenant.tagNames(), name.value(), owner, TagId::value));
    for (Change<ScanKey> change : changes.scanKeys()) {
      ScanKey key = change.latest();
      gatherMember(tenant.partition(key.scan(), key.parts()), Scans.member(key), change);
    }
    gathered.forEach(
        (write, values) -> Chunks.of(values, MAX_ARGUMENTS).forEach(chunk -> add(write, chunk)));
  }

  private <T> void gatherRecord(String hash, Records<?, T> records, Change<T> change) {
    gatherField(hash, records.field(change.latest()), change, records::value);
  }

  private <T> void gatherField(
      String hash, String field, Change<T> change, Function<T, String> valueOf) {
    T after = change.after();
    if (after == null) {
      gather("HDEL", hash, field);
    } else {
      gather("HSET", hash, field, valueOf.apply(after));
    }
  }

  private void gatherMember(String sortedSet, String member, Change<?> change) {
    if (change.after() == null) {
      gather("ZREM", sortedSet, member);
    } else {
      gather("ZADD", sortedSet, "0", member);
    }
  }

  private void gather(String command, String key, String... values) {
    Collections.addAll(
        gathered.computeIfAbsent(new Write(command, key), unused -> new ArrayList<>()), values);
  }

  private void add(Write write, List<String> values) {
    Collections.addAll(
        arguments,
        write.command(),
        Integer.toString(numberOf(write.key())),
        Integer.toString(values.size()));
    arguments.addAll(values);
  }

  private int numberOf(String key) {
    return keyNumbers.computeIfAbsent(key, unused -> keyNumbers.size() + 1);
  }

  private static List<String> pairs(Map<String, String> fields) {
    List<String> pairs = new ArrayList<>();
    fields.forEach((name, text) -> Collections.addAll(pairs, name, text));
    return pairs;
  }
}
