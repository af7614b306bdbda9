package dev.tagyard.engine.internal.files.snapshot;

import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.background.erasure.RedactionPause;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.log.UnloggedChanges;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.StoreKey;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads a tenant as it was at one head, while it is being written to.
 *
 * <p>It reads every record once, and then catches up in rounds. Each round reads again the records
 * that the log says have changed since the previous one. A round that begins and ends at the same
 * head leaves every record as of that head. Once rounds stop getting shorter, writers are paused
 * for one.
 *
 * <p>An erasure changes events that were read, and its removals do not say which records went. So a
 * read that an erasure overtakes begins again, and asks further erasures to wait for it.
 */
public final class SnapshotReader {
  private static final int MAX_ROUNDS = 50;
  private static final int MAX_ATTEMPTS = 10;

  /** It gives up after this many long rounds in a row, each with more events than the last. */
  private static final int MAX_LOSING_ROUNDS = 4;

  /** Redactions are paused for a margin, and a few times as long as the last attempt took. */
  private static final Duration SHORTEST_PAUSE = Duration.ofMinutes(1);

  private static final int ATTEMPTS_PER_PAUSE = 3;

  private final StoreHandle store;
  private final TenantSnapshot snapshot;

  /** Subtrees may be many, so they are read again only after an event that can change them. */
  private boolean staleSubtrees = true;

  private boolean outdated;

  private SnapshotReader(StoreHandle store, TenantSnapshot snapshot) {
    this.store = store;
    this.snapshot = snapshot;
  }

  /** All of the tenant's records, and its log. */
  public static TenantSnapshot whole(StoredTenant tenant) {
    return readAll(
        tenant,
        (reader, current) -> {
          reader.snapshot.markWhole();
          reader.walk(current);
          current.keptEvents().forEach(page -> page.forEach(reader.snapshot::add));
        });
  }

  /** All of the tenant's records, without the events from before the call. */
  public static TenantSnapshot records(StoredTenant tenant) {
    return readAll(tenant, SnapshotReader::walk);
  }

  /**
   * The events after a position, and at least the records that have changed since. After an
   * erasure, that is the {@linkplain TenantSnapshot#isWhole whole} tenant.
   */
  public static TenantSnapshot since(StoredTenant tenant, ReadPosition position) {
    TenantSnapshot snapshot =
        read(tenant, position, reader -> {}).orElseGet(() -> whole(tenant.reopen()));
    if (snapshot.isWhole()) {
      closeOnFailure(snapshot, () -> requireSameLog(position, tenant.reopen()));
    }
    return snapshot;
  }

  /**
   * Brings a snapshot to a head that is no older than this call. Returns false if an erasure has
   * outdated it.
   */
  public static boolean refresh(StoreHandle store, TenantSnapshot snapshot) {
    return new SnapshotReader(store, snapshot).catchUp();
  }

  private static TenantSnapshot readAll(
      StoredTenant first, BiConsumer<SnapshotReader, StoredTenant> firstPass) {
    StoreHandle store = first.store();
    var documents = new DocumentStore(store.repository(), store.ids());
    try (var pause = new RedactionPause(documents, first.id(), store.ids().next())) {
      for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        var watch = store.ticker().startStopwatch();
        StoredTenant tenant = attempt == 0 ? first : first.reopen();
        Optional<TenantSnapshot> snapshot =
            read(
                tenant,
                ReadPosition.of(tenant, tenant.unloggedChanges()),
                reader -> firstPass.accept(reader, tenant));
        if (snapshot.isPresent()) {
          return snapshot.get();
        }
        pause.until(
            store
                .clock()
                .now()
                .plus(SHORTEST_PAUSE)
                .plus(watch.elapsed().multipliedBy(ATTEMPTS_PER_PAUSE)));
      }
    }
    throw tooBusy(first.id());
  }

  /** Empty if an erasure has outdated what was read. */
  private static Optional<TenantSnapshot> read(
      StoredTenant tenant, ReadPosition start, Consumer<SnapshotReader> firstPass) {
    tenant.requireOpen();
    var snapshot = new TenantSnapshot(new Spool(tenant.store(), tenant.id()), tenant.id(), start);
    var reader = new SnapshotReader(tenant.store(), snapshot);
    closeOnFailure(
        snapshot,
        () -> {
          firstPass.accept(reader);
          reader.catchUp();
        });
    if (reader.outdated) {
      snapshot.close();
      return Optional.empty();
    }
    return Optional.of(snapshot);
  }

  private static void closeOnFailure(TenantSnapshot snapshot, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      snapshot.close();
      throw e;
    }
  }

  private static void requireSameLog(ReadPosition from, StoredTenant tenant) {
    if (!from.leadsTo(tenant)) {
      throw replaced(from, tenant);
    }
  }

  private static Refusal replaced(ReadPosition from, StoredTenant tenant) {
    return Code.PRECONDITION_FAILED.refusal(
        "tenant '%s' was erased or restored while it was being read, or lost its events after %d; try again",
        tenant.id(), from.sequence());
  }

  private static Refusal tooBusy(TenantId tenant) {
    return Code.PRECONDITION_FAILED.refusal(
        "tenant '%s' changes faster than it can be read; try again once its import or job is done",
        tenant);
  }

  /** Returns false if an erasure has outdated the snapshot. */
  private boolean catchUp() {
    Duration lastTime = Duration.ofDays(1);
    long lastEvents = Long.MAX_VALUE;
    boolean pauses = false;
    int losing = 0;
    for (int round = 0; round < MAX_ROUNDS && losing < MAX_LOSING_ROUNDS; round++) {
      long from = snapshot.position().sequence();
      var watch = store.ticker().startStopwatch();
      try (var pause = new WriterPause(store, snapshot.id())) {
        if (pauses) {
          pause.begin();
        }
        if (readRound(new StoredTenant(store, snapshot.id(), Progress.NONE))) {
          return !outdated;
        }
      }
      Duration time = watch.elapsed();
      long events = snapshot.position().sequence() - from;
      boolean isShort = time.compareTo(WriterPause.LONGEST) < 0;
      pauses = isShort && time.multipliedBy(2).compareTo(lastTime) > 0;
      losing = !isShort && events > lastEvents ? losing + 1 : 0;
      lastTime = time;
      lastEvents = events;
    }
    throw tooBusy(snapshot.id());
  }

  /** Whether the snapshot is now as of the tenant's head, or outdated. */
  private boolean readRound(StoredTenant tenant) {
    ReadPosition from = snapshot.position();
    UnloggedChanges unlogged = tenant.unloggedChanges();
    ReadPosition to = ReadPosition.of(tenant, unlogged);
    if (!unlogged.erasure().equals(from.erasure())) {
      requireSameLog(from, tenant);
      outdated = true;
      return true;
    }
    unlogged
        .subjectsAfter(from.unlogged())
        .ifPresentOrElse(subjects -> readUnlogged(tenant, subjects), () -> walk(tenant));
    long position = from.sequence();
    for (List<Envelope> events : Streams.each(tenant.eventsAfter(position))) {
      if (events.stream().anyMatch(Envelopes::isRedacted)) {
        requireSameLog(from, tenant);
        outdated = true;
        return true;
      }
      readChanged(tenant, events);
      position += events.size();
    }
    if (position != to.sequence() || !from.leadsTo(tenant)) {
      throw replaced(from, tenant);
    }
    if (staleSubtrees) {
      staleSubtrees = false;
      snapshot.replaceDocuments(DocumentKind.SUBTREE, tenant.documents(DocumentKind.SUBTREE));
    }
    snapshot.moveTo(tenant.head(), to, tenant.floor());
    if (!tenant.isCurrent()) {
      return false;
    }
    // No event says that a document has changed.
    Stream.of(DocumentKind.values())
        .filter(kind -> kind != DocumentKind.SUBTREE)
        .forEach(kind -> snapshot.replaceDocuments(kind, tenant.documents(kind)));
    return tenant.isCurrent();
  }

  private void walk(StoredTenant tenant) {
    for (List<StoreKey> names : Streams.each(tenant.names())) {
      tenant.tagsOf(names).forEach(snapshot.tags()::put);
      readCounts(tenant, names.stream().map(StoreKey::tag).toList());
    }
    readCounts(tenant, tenant.systemTags().keySet());
    EntityReader.run(tenant, snapshot.entities()::put, snapshot.taggings()::put);
  }

  private void readChanged(StoredTenant tenant, List<Envelope> events) {
    Set<TagId> tags = new HashSet<>();
    Set<EntityRef> entities = new HashSet<>();
    Set<TaggingKey> taggings = new HashSet<>();
    for (Envelope event : events) {
      snapshot.add(event);
      if (Envelopes.isTaggingChange(event)) {
        taggings.add(Envelopes.taggingChange(event).tagging().key());
      }
      if (event.type().startsWith("tag.")) {
        tags.add(new TagId(event.subject()));
      } else if (isAboutEntity(event)) {
        entities.add(EntityRef.parse(event.subject()));
      }
    }
    readAgain(tenant, tags, entities, taggings);
  }

  /** Each subject is an entity, or a tag's id. */
  private void readUnlogged(StoredTenant tenant, List<String> subjects) {
    readAgain(
        tenant,
        subjects.stream().filter(it -> !it.contains(":")).map(TagId::new).collect(toSet()),
        subjects.stream().filter(it -> it.contains(":")).map(EntityRef::parse).collect(toSet()),
        Set.of());
  }

  private void readAgain(
      StoredTenant tenant, Set<TagId> tags, Set<EntityRef> entities, Set<TaggingKey> taggings) {
    List<Tag> current = tenant.tags(tags);
    staleSubtrees |=
        Stream.concat(
                current.stream(), tags.stream().flatMap(id -> snapshot.tags().get(id).stream()))
            .anyMatch(tag -> tag.parent() != null);
    snapshot.tags().replace(tags, current);
    snapshot.taggings().replace(taggings, tenant.taggings(taggings));
    Streams.chunks(entities.stream(), StoredTenant.FAN_OUT)
        .forEach(some -> snapshot.entities().replace(some, tenant.entities(some)));
    readCounts(tenant, taggings.stream().map(TaggingKey::tag).collect(toSet()));
  }

  /** A subject with a colon in it is an entity, unless it is the name of a rule. */
  private static boolean isAboutEntity(Envelope event) {
    EventType type = Envelopes.typeOf(event).orElse(null);
    return event.subject().contains(":")
        && type != EventType.RULE_SAVED
        && type != EventType.RULE_DELETED;
  }

  private void readCounts(StoredTenant tenant, Collection<TagId> tags) {
    Map<TagId, TagCounts> counts = tenant.counts(tags);
    tags.forEach(tag -> snapshot.counts().put(tag, counts.getOrDefault(tag, TagCounts.ZERO)));
    Map<TagId, Long> pending = tenant.pendingCounts(tags);
    tags.forEach(tag -> snapshot.counts().putPending(tag, pending.getOrDefault(tag, 0L)));
  }
}
