package dev.tagyard.engine.internal.files.snapshot;

import static java.util.Comparator.comparing;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.PendingCounts;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.log.UnloggedChanges;
import dev.tagyard.engine.internal.support.memory.ChunkedRead;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Blocking reads of one tenant's current records, with the head that it had when this was created.
 */
public final class StoredTenant {
  private static final int PAGE = 500;
  private static final int SYSTEM_ATTEMPTS = 10;

  /** How many scans are under way at once. */
  public static final int FAN_OUT = 64;

  private final StoreHandle store;
  private final TenantId id;
  private final Progress progress;
  private final Head head;

  public StoredTenant(StoreHandle store, TenantId id, Progress progress) {
    this.store = store;
    this.id = id;
    this.progress = progress;
    this.head = Await.result(repository().head(id));
  }

  /** Every tenant that a store lists, the system first. */
  public static void forEachId(TagRepository repository, Consumer<TenantId> action) {
    action.accept(TenantId.SYSTEM);
    Pager.<TenantId>stream(PAGE, last -> Await.result(repository.tenants(last, PAGE)))
        .flatMap(List::stream)
        .filter(tenant -> !tenant.isSystem())
        .forEach(action);
  }

  public TenantId id() {
    return id;
  }

  public Head head() {
    return head;
  }

  /** The same tenant, with the head that it has now. */
  public StoredTenant reopen() {
    return new StoredTenant(store, id, progress);
  }

  /** The system's records in the same store. */
  public StoredTenant system() {
    return new StoredTenant(store, TenantId.SYSTEM, Progress.NONE);
  }

  /** The system's tags that this tenant can use beside its own. Their number is limited. */
  public Map<TagId, Tag> systemTags() {
    Map<TagId, Tag> tags = new HashMap<>();
    boolean whole = id.isSystem();
    for (int attempt = 0; !whole; attempt++) {
      if (attempt == SYSTEM_ATTEMPTS) {
        throw Code.PRECONDITION_FAILED.refusal("the system's tags keep changing; try again");
      }
      StoredTenant system = system();
      system.names().forEach(names -> system.tagsOf(names).forEach(tag -> tags.put(tag.id(), tag)));
      // The scan can miss a tag that is renamed meanwhile. System tags are never deleted.
      whole =
          tags.size() >= system.head.tagCount()
              || system().head.catalogVersion().equals(system.head.catalogVersion());
    }
    return tags;
  }

  /** Whether nothing has been committed since the head was read. */
  public boolean isCurrent() {
    return Await.result(repository().head(id)).version().equals(head.version());
  }

  public void requireOpen() {
    if (head.phase() != Head.Phase.OPEN) {
      throw Code.STORE_UNAVAILABLE.refusal(
          head.phase() == Head.Phase.RESTORING
              ? "tenant '%s' is half restored; wait for its restore, or run it again"
              : "tenant '%s' is being erased",
          id);
    }
  }

  /** All of a range, whose limit is the size of a page. */
  public Stream<List<StoreKey>> scan(Range range) {
    return scanOn(range, firstPage(range));
  }

  public List<StoreKey> firstPage(Range range) {
    return counted(Await.result(repository().scan(id, range)));
  }

  /** The first page of each range, {@link #FAN_OUT} of them read side by side. */
  public List<List<StoreKey>> firstPages(List<Range> ranges) {
    List<List<StoreKey>> pages = new ArrayList<>();
    while (pages.size() < ranges.size()) {
      ranges.subList(pages.size(), Math.min(ranges.size(), pages.size() + FAN_OUT)).stream()
          .map(range -> repository().scan(id, range))
          .toList()
          .forEach(call -> pages.add(counted(Await.result(call))));
    }
    return pages;
  }

  /** All of a range whose first page has been read. */
  public Stream<List<StoreKey>> scanOn(Range range, List<StoreKey> firstPage) {
    return Pager.stream(
        range.limit(), last -> last == null ? firstPage : firstPage(range.after(last)));
  }

  /** The keys of the tenant's own tags, by name. */
  public Stream<List<StoreKey>> names() {
    return scan(Range.of(Keyspace.NAMES).limit(PAGE));
  }

  /** The tags that this tenant stores among these, by name. */
  public List<Tag> tags(Collection<TagId> ids) {
    return read(store.bulk().storedTags(id), ids, comparing(Tag::name));
  }

  public List<Tag> tagsOf(List<StoreKey> keys) {
    return tags(keys.stream().map(StoreKey::tag).toList());
  }

  public List<Tag> tagsNamed(Collection<TagName> names) {
    return Await.result(repository().tagsNamed(id, Set.copyOf(names)));
  }

  public Map<TagId, TagCounts> counts(Collection<TagId> ids) {
    return ids.isEmpty() ? Map.of() : Await.result(repository().counts(id, Set.copyOf(ids)));
  }

  public Map<TagId, Long> pendingCounts(Collection<TagId> ids) {
    return Await.result(PendingCounts.read(repository(), id, ids));
  }

  /** The summaries that exist among these, in order. */
  public List<EntitySummary> entities(Collection<EntityRef> refs) {
    return read(store.bulk().entities(id), refs, comparing(EntitySummary::entity));
  }

  /** The taggings that exist among these, in order. */
  public List<Tagging> taggings(Collection<TaggingKey> keys) {
    return read(store.bulk().taggings(id), keys, comparing(Tagging::key));
  }

  /** The values of those keys that are there. All are short, and in one keyspace. */
  public Map<StoreKey, String> values(List<StoreKey> keys) {
    return keys.isEmpty()
        ? Map.of()
        : Await.result(repository().get(id, keys.get(0).keyspace(), Set.copyOf(keys)));
  }

  /** The documents of a kind, by id. */
  public Stream<Document> documents(DocumentKind kind) {
    int size = 50;
    return Pager.<Document>stream(
            size,
            last ->
                Await.result(
                    repository().documents(id, kind.word(), last == null ? null : last.id(), size)))
        .flatMap(List::stream);
  }

  /** The last sequence that has been trimmed from the log. */
  public long floor() {
    return Await.result(store.log().floor(id));
  }

  /** The id of the event with this sequence, if the log holds one. */
  public Optional<String> eventId(long sequence) {
    return event(sequence).map(Envelope::id);
  }

  public Optional<Envelope> event(long sequence) {
    return Await.result(store.log().peek(id, Math.max(0, sequence - 1))).events().stream()
        .filter(event -> event.sequence() == sequence)
        .findFirst();
  }

  /** The events that are still kept, up to the head. */
  public Stream<List<Envelope>> keptEvents() {
    return events(0, (after, limit) -> store.log().kept(id, after, limit));
  }

  /** The events from after a sequence up to the head. They end early at a gap in the log. */
  Stream<List<Envelope>> eventsAfter(long sequence) {
    return events(
        sequence,
        (after, limit) ->
            store
                .log()
                .envelopes(id, new Checkpoint(after, null), limit)
                .exceptionallyCompose(
                    failure ->
                        LogReader.isExpiry(failure)
                            ? completedFuture(List.of())
                            : failedFuture(failure)));
  }

  /** Reading the head lets the last one's commit finish, on a store that shows it in parts. */
  UnloggedChanges unloggedChanges() {
    var stored =
        Await.result(repository().document(id, DocumentKind.UNLOGGED.word(), UnloggedChanges.ID));
    Await.result(repository().head(id));
    return UnloggedChanges.of(stored);
  }

  StoreHandle store() {
    return store;
  }

  private Stream<List<Envelope>> events(
      long start, BiFunction<Long, Integer, CompletableFuture<List<Envelope>>> read) {
    // A store may return fewer events than it has, so only an empty page is the last.
    return Pager.stream(
        1,
        last -> {
          long after = last == null ? start : last.sequence();
          int limit = (int) Math.min(PAGE, head.sequence() - after);
          List<Envelope> events = limit > 0 ? Await.result(read.apply(after, limit)) : List.of();
          progress.advanced(id, events.size());
          return events;
        });
  }

  private List<StoreKey> counted(List<StoreKey> keys) {
    progress.advanced(id, keys.size());
    return keys;
  }

  private TagRepository repository() {
    return store.repository();
  }

  private static <K, V> List<V> read(
      ChunkedRead<K, V> records, Collection<K> keys, Comparator<V> order) {
    List<V> all = new ArrayList<>();
    Await.result(
        records.read(
            Set.copyOf(keys),
            (asked, found, bytes) -> {
              all.addAll(found.values());
              return true;
            }));
    all.sort(order);
    return all;
  }
}
