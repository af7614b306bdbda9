package dev.tagyard.engine.internal.files.check;

import dev.tagyard.api.json.RuleJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.file.TenantCheck.Outcome;
import dev.tagyard.engine.internal.catalog.Settings;
import dev.tagyard.engine.internal.catalog.condition.Conditions;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.DocumentReferences;
import dev.tagyard.engine.internal.files.snapshot.SnapshotReader;
import dev.tagyard.engine.internal.files.snapshot.Spool;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.log.ClockSetbacks;
import dev.tagyard.port.Document;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks tenants, in use or not. It changes no record, and blocks while it reads. */
public final class Checker {
  private static final int MAX_ATTEMPTS = 3;

  private final StoreHandle store;
  private final Progress progress;

  public Checker(StoreHandle store, Progress progress) {
    this.store = store;
    this.progress = progress;
  }

  /** Reports each tenant as it is done. */
  public void checkAll(Consumer<TenantCheck> report) {
    StoredTenant.forEachId(
        store.repository(),
        tenant -> {
          if (!Await.result(store.repository().head(tenant)).isEmpty()) {
            report.accept(check(tenant));
          }
        });
  }

  public TenantCheck check(TenantId id) {
    var tenant = new StoredTenant(store, id, progress);
    if (tenant.head().phase() == Head.Phase.ERASING) {
      return new TenantCheck(id, Outcome.SKIPPED, List.of());
    }
    try {
      List<String> differences = differencesOf(tenant);
      return new TenantCheck(
          id, differences.isEmpty() ? Outcome.CLEAN : Outcome.DIFFERENT, differences);
    } catch (Refusal refusal) {
      if (refusal.code() != Code.PRECONDITION_FAILED) {
        throw refusal;
      }
      return new TenantCheck(id, Outcome.BUSY, List.of());
    }
  }

  private List<String> differencesOf(StoredTenant tenant) {
    if (tenant.head().phase() == Head.Phase.RESTORING) {
      return List.of("it is half restored; run its restore or the copy again");
    }
    return IntStream.range(0, MAX_ATTEMPTS)
        .mapToObj(attempt -> compare(attempt == 0 ? tenant : tenant.reopen()))
        .flatMap(Optional::stream)
        .findFirst()
        .orElseThrow(() -> Code.PRECONDITION_FAILED.refusal("erasures keep changing the tenant"));
  }

  /** Empty if an erasure changed the tenant meanwhile. */
  private Optional<List<String>> compare(StoredTenant tenant) {
    try (TenantSnapshot snapshot = SnapshotReader.whole(tenant)) {
      Spool spool = snapshot.spool();
      StoredIndexes indexes = StoredIndexes.read(tenant, snapshot, spool);
      // Now the snapshot knows which records changed while their indexes were being read.
      if (!SnapshotReader.refresh(store, snapshot)) {
        return Optional.empty();
      }

      var differences = new Differences();
      Map<TagId, Tag> systemTags = tenant.systemTags();
      Predicate<TagId> exists = tag -> systemTags.containsKey(tag) || snapshot.tags().has(tag);
      new RecordCheck(snapshot, exists, spool, differences).run(systemTags.values());
      new IndexCheck(tenant, snapshot, indexes, differences).run(spool);
      snapshot
          .documents()
          .forEach(document -> checkDocument(tenant.id(), document, exists, differences));
      new CatalogCheck(snapshot, systemTags, differences).run(rulesIn(tenant, snapshot));
      checkLog(snapshot, differences);
      new HistoryCheck(tenant, snapshot, differences).run();
      return Optional.of(differences.list());
    }
  }

  /** The system's rules, then the tenant's. One that cannot be read is reported as a document. */
  private static List<LiveRule> rulesIn(StoredTenant tenant, TenantSnapshot snapshot) {
    Stream<LiveRule> shared =
        tenant.id().isSystem()
            ? Stream.empty()
            : tenant
                .system()
                .documents(DocumentKind.RULE)
                .flatMap(rule -> readRule(TenantId.SYSTEM, rule));
    return Stream.concat(
            shared,
            snapshot
                .documents()
                .filter(document -> document.kind().equals(DocumentKind.RULE.word()))
                .flatMap(rule -> readRule(tenant.id(), rule)))
        .toList();
  }

  private static Stream<LiveRule> readRule(TenantId owner, Document rule) {
    try {
      return Stream.of(Settings.live(owner, rule));
    } catch (Refusal unreadable) {
      return Stream.empty();
    }
  }

  /** Checks that a policy, rule, job or webhook can be read, and that its tags exist. */
  private static void checkDocument(
      TenantId tenant, Document document, Predicate<TagId> tagExists, Differences differences) {
    String name = "the " + document.kind() + " '" + document.id() + "'";
    try {
      DocumentReferences.tagsNeededBy(tenant, DocumentReferences.kindOf(document), document)
          .stream()
          .filter(tagExists.negate())
          .forEach(tag -> differences.add("%s names the tag %s, which is missing", name, tag));
      if (DocumentReferences.kindOf(document) == DocumentKind.RULE) {
        // A restore takes a condition that no longer compiles, since its rule only fails.
        Stream.ofNullable(RuleJson.read(document.id(), document.data()).when())
            .forEach(Conditions::compile);
      }
    } catch (Refusal refusal) {
      differences.add("%s cannot be read: %s", name, refusal.detail());
    }
  }

  private static void checkLog(TenantSnapshot snapshot, Differences differences) {
    Head head = snapshot.head();
    long position = snapshot.floor();
    Instant recordedAt = Instant.EPOCH;
    for (Envelope event : Streams.each(snapshot.events())) {
      if (event.sequence() > position + 1) {
        differences.add("the log lacks the events %d to %d", position + 1, event.sequence() - 1);
      }
      if (event.recordedAt().isBefore(recordedAt)) {
        differences.add("event %d was recorded before the one it follows", event.sequence());
      }
      position = event.sequence();
      recordedAt = event.recordedAt();
    }
    if (position != head.sequence()) {
      differences.add(
          "the head's last event is %d, and the log ends at %d", head.sequence(), position);
    }
    // A clock correction moves the head's time back, and saves the old time in a document.
    Instant reached =
        ClockSetbacks.of(snapshot.document(DocumentKind.CLOCK.word(), ClockSetbacks.ID)).reached();
    if (recordedAt.isAfter(Times.later(head.time(), reached))) {
      differences.add("the head's time, %s, is before its last event", head.time());
    }
  }
}
