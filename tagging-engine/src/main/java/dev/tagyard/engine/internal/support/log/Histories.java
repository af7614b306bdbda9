package dev.tagyard.engine.internal.support.log;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How each entity's history, the sequences of its events, is stored. The latest are in the entity's
 * own record, so most commits write no key for them. The others are in chunks, which only an
 * erasure changes. An entity's chunks do not overlap, and all are older than what its record lists.
 */
public final class Histories {
  /** Chunks of {@link Sequences}, by entity and then by their last sequence. */
  public static final Keyspace CHUNKS =
      Keyspace.orderedRecords(
          32, "history", 2, Keyspace.Part.TYPE, Keyspace.Part.ID, Keyspace.Part.NUMBER);

  /** The same chunks by their last sequence, for retention to find. */
  public static final Keyspace CHUNK_ENDS =
      Keyspace.index(
          33, "history-ends", 0, Keyspace.Part.NUMBER, Keyspace.Part.TYPE, Keyspace.Part.ID);

  private static final int CHUNK_SIZE = 32;

  private Histories() {}

  /**
   * A commit's changes, with its events added to their entities' histories. An event changes its
   * entity's record, so an entity with no change has no record either before or after.
   */
  public static Changes append(Changes changes, List<Envelope> events) {
    Map<EntityRef, List<Long>> added = byEntity(events);
    List<Change<EntitySummary>> entities = new ArrayList<>();
    List<Write> chunks = new ArrayList<>(Retirements.entriesOf(events));
    for (Change<EntitySummary> change : changes.entities()) {
      EntityRef entity = change.latest().entity();
      List<Long> sequences = recentBefore(change);
      sequences.addAll(requireNonNullElse(added.remove(entity), List.of()));
      int kept = change.after() == null ? 0 : sequences.size() % CHUNK_SIZE;
      int spilled = sequences.size() - kept;
      addChunks(entity, sequences.subList(0, spilled), chunks);
      entities.add(listing(change, sequences.subList(spilled, sequences.size())));
    }
    added.forEach((entity, sequences) -> addChunks(entity, sequences, chunks));
    return replacing(changes, entities).with(chunks);
  }

  /**
   * As {@link #append}, for a restore or a copy, which writes an entity and its events in different
   * commits. It puts everything in chunks, and ignores what another store's records list.
   */
  public static Changes appendAsChunks(Changes changes, List<Envelope> events) {
    List<Change<EntitySummary>> entities = new ArrayList<>();
    List<Write> chunks = chunksOf(events);
    for (Change<EntitySummary> change : changes.entities()) {
      addChunks(change.latest().entity(), recentBefore(change), chunks);
      entities.add(listing(change, List.of()));
    }
    return replacing(changes, entities).with(chunks);
  }

  /** The writes that store a stretch of the log as chunks and {@link Retirements}. */
  public static List<Write> chunksOf(List<Envelope> events) {
    List<Write> chunks = new ArrayList<>(Retirements.entriesOf(events));
    byEntity(events).forEach((entity, sequences) -> addChunks(entity, sequences, chunks));
    return chunks;
  }

  /** The writes that delete the chunks with these keys in {@link #CHUNK_ENDS}. */
  public static List<Write> deletionsOf(List<StoreKey> ends) {
    return ends.stream().flatMap(end -> Stream.of(end, chunkOf(end))).map(Write::delete).toList();
  }

  /** All of an entity's chunks, oldest first. */
  public static Range chunksOf(EntityRef entity) {
    return Range.of(CHUNKS, entity.type().value(), entity.id());
  }

  /** The writes that give a pseudonym the sequences up to {@code through} in these chunks. */
  public static List<Write> movesOf(
      Map<StoreKey, String> chunks, long through, EntityRef pseudonym) {
    List<Write> writes = new ArrayList<>();
    chunks.forEach(
        (key, chunk) -> {
          List<Long> left = Sequences.decode(chunk);
          List<Long> moved = left.stream().filter(sequence -> sequence <= through).toList();
          left.removeAll(moved);
          addChunks(pseudonym, moved, writes);
          if (left.isEmpty()) {
            writes.addAll(deletionsOf(List.of(endKey(key.entity(), lastOf(key)))));
          } else if (!moved.isEmpty()) {
            writes.add(Write.put(key, Sequences.encode(left)));
          }
        });
    return writes;
  }

  /** The keys in {@link #CHUNK_ENDS} of the chunks that list only trimmed events. */
  public static Range endsThrough(long floor) {
    return Range.of(CHUNK_ENDS).high(Bound.including(StoreKey.numberPart(floor)));
  }

  /** The key of the chunk that has this key in {@link #CHUNK_ENDS}. */
  public static StoreKey chunkOf(StoreKey end) {
    return chunkKey(end.entity(), lastOf(end));
  }

  /** The last sequence of the chunk that has this key, in either keyspace. */
  static long lastOf(StoreKey key) {
    return Long.parseLong(key.part(Keyspace.Part.NUMBER));
  }

  private static void addChunks(EntityRef entity, List<Long> sequences, List<Write> writes) {
    for (int start = 0; start < sequences.size(); start += CHUNK_SIZE) {
      List<Long> chunk = sequences.subList(start, Math.min(sequences.size(), start + CHUNK_SIZE));
      long last = chunk.get(chunk.size() - 1);
      writes.add(Write.put(chunkKey(entity, last), Sequences.encode(chunk)));
      writes.add(Write.put(endKey(entity, last), ""));
    }
  }

  private static StoreKey endKey(EntityRef entity, long last) {
    return CHUNK_ENDS.key(StoreKey.numberPart(last), entity.type().value(), entity.id());
  }

  private static StoreKey chunkKey(EntityRef entity, long last) {
    return CHUNKS.key(entity.type().value(), entity.id(), StoreKey.numberPart(last));
  }

  private static Map<EntityRef, List<Long>> byEntity(List<Envelope> events) {
    Map<EntityRef, List<Long>> sequences = new HashMap<>();
    for (Envelope event : events) {
      Envelopes.entityOf(event)
          .ifPresent(
              entity ->
                  sequences
                      .computeIfAbsent(entity, unused -> new ArrayList<>())
                      .add(event.sequence()));
    }
    return sequences;
  }

  private static List<Long> recentBefore(Change<EntitySummary> change) {
    return Sequences.decode(change.before() == null ? "" : change.before().recentEvents());
  }

  private static Change<EntitySummary> listing(Change<EntitySummary> change, List<Long> recent) {
    EntitySummary after = change.after();
    return after == null
        ? change
        : new Change<>(change.before(), after.withRecentEvents(Sequences.encode(recent)));
  }

  private static Changes replacing(Changes changes, List<Change<EntitySummary>> entities) {
    return new Changes(
        changes.tags(), entities, changes.taggings(), changes.documents(), changes.entries());
  }
}
