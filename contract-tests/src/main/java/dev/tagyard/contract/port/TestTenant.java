package dev.tagyard.contract.port;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One tenant on one store, as a test drives it: blocking calls, and a record of what the store
 * should hold, which {@link #assertStored} checks. One thread uses it at a time.
 */
public final class TestTenant {
  private static final int MOST_ATTEMPTS = 50;
  private static final int MOST_PURGE_STEPS = 5_000;

  private final Store store;
  private final TenantId id;
  private final ExpectedRecords records;

  /** A tenant that the store should not know. */
  public TestTenant(Store store, TenantId id) {
    this(store, id, new ExpectedRecords());
  }

  TestTenant(Store store, TenantId id, ExpectedRecords records) {
    this.store = store;
    this.id = id;
    this.records = records;
  }

  /** The same tenant, through another node. */
  public TestTenant on(Store node) {
    return new TestTenant(node, id, records);
  }

  public TenantId id() {
    return id;
  }

  public Store store() {
    return store;
  }

  public TagRepository repository() {
    return store.repository();
  }

  public Draft draft() {
    return draft(UUID.randomUUID().toString());
  }

  Draft draft(String version) {
    return new Draft(this, records, version);
  }

  /** Sends a commit, again while the store is too busy for it, and notes it if it succeeds. */
  public CommitOutcome send(Commit commit) {
    CommitOutcome outcome = CommitOutcome.UNAVAILABLE;
    for (int i = 0; i < MOST_ATTEMPTS && outcome == CommitOutcome.UNAVAILABLE; i++) {
      outcome = repository().commit(commit).join();
    }
    if (outcome == CommitOutcome.COMMITTED) {
      expect(commit);
    }
    return outcome;
  }

  /** Sends a commit, which must succeed. */
  public void commit(Commit commit) {
    assertThat(send(commit)).isEqualTo(CommitOutcome.COMMITTED);
  }

  /** Notes a commit that has landed by another way than {@link #send}. */
  public void expect(Commit commit) {
    records.apply(commit);
  }

  public Head head() {
    return repository().head(id).join();
  }

  public Head swapClaim(@Nullable String expected, @Nullable String next) {
    Head head = repository().swapClaim(id, expected, next).join();
    records.head = records.head.withClaim(head.claim());
    return head;
  }

  public List<Tag> tagsNamed(String... names) {
    return repository().tagsNamed(id, Stream.of(names).map(TagName::new).collect(toSet())).join();
  }

  public Map<TagId, TagCounts> counts(TagId... tags) {
    return repository().counts(id, Set.of(tags)).join();
  }

  public List<StoreKey> scan(Range range) {
    return repository().scan(id, range).join();
  }

  /** Swaps a document, and notes it if that succeeds. */
  public boolean swap(@Nullable Document before, @Nullable Document after) {
    var change = new Change<>(before, after);
    records.documents.put(change.latest());
    boolean swapped = repository().swapDocument(id, change).join();
    if (swapped) {
      records.documents.apply(List.of(change));
    }
    return swapped;
  }

  /** Swaps a key's value, and notes it if that succeeds. */
  public boolean swap(StoreKey key, @Nullable String expected, @Nullable String next) {
    records.mentionedEntries.add(key);
    boolean swapped = repository().swap(id, key, expected, next).join();
    if (swapped) {
      records.entries.compute(key, (unused, old) -> next);
    }
    return swapped;
  }

  /** Replaces events, and notes those that the store should take. */
  public void replace(List<Change<Envelope>> changes) {
    store.events().replace(id, changes).join();
    changes.forEach(
        change ->
            records.events.replaceAll(
                event -> event.equals(change.before()) ? change.latest() : event));
  }

  public LogPage read(long after, int limit) {
    return store.events().read(id, after, limit).join();
  }

  /** Every event after a position, read page by page. */
  public List<Envelope> eventsAfter(long position) {
    List<Envelope> events = new ArrayList<>();
    long after = position;
    while (true) {
      List<Envelope> page = read(after, 1_000).events();
      if (page.isEmpty()) {
        return events;
      }
      assertThat(page.get(0).sequence()).isGreaterThan(after);
      events.addAll(page);
      after = page.get(page.size() - 1).sequence();
    }
  }

  public void trim(long through) {
    store.events().trim(id, through).join();
    records.trim(through);
  }

  /** Takes one step of purging the tenant as it stands, and says whether that was the last. */
  public boolean purgeStep() {
    boolean gone = repository().purge(id, records.head.version()).join();
    if (gone) {
      records.clear();
    }
    return gone;
  }

  /** Marks the tenant as being erased, and purges it to the end. */
  public void erase() {
    draft().phase(Head.Phase.ERASING).commit();
    assertThat(IntStream.range(0, MOST_PURGE_STEPS).anyMatch(step -> purgeStep()))
        .as("the purge ends")
        .isTrue();
  }

  /**
   * Checks, through every kind of read, that the store holds what was committed, and no trace of
   * anything else that was drafted.
   */
  public void assertStored() {
    new Audit(this, records).checkAll();
  }

  /** Checks the answer to one scan. */
  public void assertScan(Range range) {
    assertThat(scan(range))
        .as("%s", range)
        .isEqualTo(ExpectedRecords.select(records.heldKeys(), range));
  }
}
