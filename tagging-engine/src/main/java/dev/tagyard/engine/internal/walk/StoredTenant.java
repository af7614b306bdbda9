package dev.tagyard.engine.internal.walk;

import static java.util.Comparator.comparing;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.node.Node;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One tenant's records, as of the head that it had when this was made. Every method blocks. */
public final class StoredTenant {
  private static final int PAGE = 500;

  /** How many scans are under way at once. */
  public static final int FAN_OUT = 64;

  private final Node node;
  private final TenantId id;
  private final Progress progress;
  private final Head head;
  private final Optional<String> lastEventId;

  public StoredTenant(Node node, TenantId id, Progress progress) {
    this.node = node;
    this.id = id;
    this.progress = progress;
    this.head = Await.result(repository().head(id));
    this.lastEventId = lastEventId();
  }

  public TenantId id() {
    return id;
  }

  public Head head() {
    return head;
  }

  /** The system's records in the same store. */
  public StoredTenant system() {
    return new StoredTenant(node, TenantId.SYSTEM, Progress.NONE);
  }

  /**
   * Whether callers could tell it from what it was. Background commits with no event do not count.
   */
  public boolean hasChanged() {
    Head now = Await.result(repository().head(id));
    return !now.version().equals(head.version())
        && (now.sequence() != head.sequence()
            || now.phase() != head.phase()
            || !now.settingsVersion().equals(head.settingsVersion())
            || !lastEventId().equals(lastEventId));
  }

  public void requireWhole() {
    if (head.phase() != Head.Phase.OPEN) {
      throw Code.STORE_UNAVAILABLE.refusal(
          head.phase() == Head.Phase.RESTORING
              ? "tenant '%s' is half restored; wait for its restore, or run it again"
              : "tenant '%s' is being erased",
          id);
    }
  }

  public void requireUnchanged() {
    if (hasChanged()) {
      throw changed();
    }
  }

  public Refusal changed() {
    return Code.PRECONDITION_FAILED.refusal(
        "tenant '%s' changed while it was being read; stop its writers, and try again", id);
  }

  /** All of a range, whose limit is the size of a page. */
  public Iterable<List<ScanKey>> scan(Range range) {
    return scanOn(range, firstPage(range));
  }

  public List<ScanKey> firstPage(Range range) {
    return counted(Await.result(repository().scan(id, range)));
  }

  /** The first page of each range, {@link #FAN_OUT} of them read side by side. */
  public List<List<ScanKey>> firstPages(List<Range> ranges) {
    List<List<ScanKey>> pages = new ArrayList<>();
    while (pages.size() < ranges.size()) {
      ranges.subList(pages.size(), Math.min(ranges.size(), pages.size() + FAN_OUT)).stream()
          .map(range -> repository().scan(id, range))
          .toList()
          .forEach(call -> pages.add(counted(Await.result(call))));
    }
    return pages;
  }

  /** All of a range whose first page has been read. */
  public Iterable<List<ScanKey>> scanOn(Range range, List<ScanKey> firstPage) {
    return Pages.of(range.limit(), firstPage, last -> firstPage(range.after(last)));
  }

  /** The keys of the tenant's own tags, by name. */
  public Iterable<List<ScanKey>> names() {
    return scan(Range.of(Scan.NAMES).limit(PAGE));
  }

  /** The tags that this tenant stores among these, by name. */
  public List<Tag> tags(Collection<TagId> ids) {
    return sorted(repository().tags(id, Set.copyOf(ids)), comparing(Tag::name));
  }

  public List<Tag> tagsOf(List<ScanKey> keys) {
    return tags(keys.stream().map(ScanKey::tag).toList());
  }

  public List<Tag> tagsNamed(Collection<TagName> names) {
    return sorted(repository().tagsNamed(id, Set.copyOf(names)), comparing(Tag::name));
  }

  public Map<TagId, TagCounts> counts(Collection<TagId> ids) {
    return Await.result(repository().counts(id, Set.copyOf(ids)));
  }

  /** The summaries that exist among these, in order. */
  public List<EntitySummary> entities(Collection<EntityRef> refs) {
    return sorted(repository().entities(id, Set.copyOf(refs)), comparing(EntitySummary::entity));
  }

  /** The taggings that exist among these, in order. */
  public List<Tagging> taggings(Collection<TaggingKey> keys) {
    return sorted(repository().taggings(id, Set.copyOf(keys)), comparing(Tagging::key));
  }

  /** The documents of a kind, by id. */
  public Iterable<List<Document>> documents(String kind) {
    int size = 50;
    return Pages.of(
        size,
        Await.result(repository().documents(id, kind, null, size)),
        last -> Await.result(repository().documents(id, kind, last.id(), size)));
  }

  /** The last sequence that has been trimmed from the log. */
  public long floor() {
    return Await.result(node.events().read(id, 0, 1)).floor();
  }

  public LogPage eventsAfter(long sequence) {
    LogPage page = Await.result(node.events().read(id, sequence, PAGE));
    progress.advanced(id, page.events().size());
    return page;
  }

  private Optional<String> lastEventId() {
    return head.sequence() == 0
        ? Optional.empty()
        : Await.result(node.events().read(id, head.sequence() - 1, 1)).events().stream()
            .findFirst()
            .map(Envelope::id);
  }

  private List<ScanKey> counted(List<ScanKey> keys) {
    progress.advanced(id, keys.size());
    return keys;
  }

  private TagRepository repository() {
    return node.repository();
  }

  private static <T> List<T> sorted(CompletableFuture<List<T>> call, Comparator<T> order) {
    return Await.result(call).stream().sorted(order).toList();
  }
}
