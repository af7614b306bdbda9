package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.DEAL;
import static dev.tagyard.contract.port.Samples.at;
import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.scheduled;
import static dev.tagyard.contract.port.Samples.tagId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;

/**
 * A few records of every kind, always the same. An adapter keeps a dump of them in each format, for
 * the {@link FormatContract}. So they must never change.
 */
public final class FormatSample {
  private static final TenantId ACME = TenantId.of("acme");
  private static final TenantId GONE = TenantId.of("gone");
  private static final DueHint HINT = new DueHint(ACME, "transitions", at(60), "token-1");
  private static final Document LEASE = new Document("lease", "node 😀", "v1", "{\"until\":1}");

  private FormatSample() {}

  /** Writes the sample into an empty store, to be dumped. */
  public static void writeTo(Store store) {
    var system = new TestTenant(store, TenantId.SYSTEM);
    var acme = new TestTenant(store, ACME);
    system.commit(systemCommit(system));
    acme.commit(acmeCommit(acme));
    acme.trim(1);
    acme.swap(null, LEASE);
    acme.swapClaim(null, "claim-1");
    store.repository().markDue(HINT).join();
    var gone = new TestTenant(store, GONE);
    gone.commit(erasure(gone));
  }

  /** Checks that a store holds the whole sample, and then that it can be written to. */
  public static void assertHeldBy(Store store) {
    var system = new TestTenant(store, TenantId.SYSTEM);
    system.expect(systemCommit(system));
    system.assertStored();

    var gone = new TestTenant(store, GONE);
    gone.expect(erasure(gone));
    gone.assertStored();

    var records = new ExpectedRecords();
    var acme = new TestTenant(store, ACME, records);
    records.apply(acmeCommit(acme));
    records.trim(1);
    records.documents.apply(List.of(records.documents.put(LEASE)));
    records.head = records.head.withClaim("claim-1");
    acme.assertStored();
    assertThat(store.repository().tenants(null, 10).join())
        .containsExactly(TenantId.SYSTEM, ACME, GONE);
    assertThat(store.repository().due(Times.MAX, 10).join()).containsExactly(HINT);

    acme.draft().oneOfEach(9).delete(scheduled(deal("é 😀"), 1, "ann")).commit();
    acme.assertStored();
  }

  /** Opens the sample's tenant, and checks what a node makes of its events. It closes the store. */
  static void assertBackfilledOn(Store store) {
    TagRepository repository = store.repository();
    Head base = repository.head(ACME).join();
    assertThat(base.historyAfter()).isEqualTo(3);
    var open =
        new Head("open", 3, at(3), null, 2, "catalog-1", "settings-1", Head.Phase.OPEN, null);
    assertThat(repository.commit(new Commit(ACME, base, open, Changes.NONE, List.of())).join())
        .isEqualTo(CommitOutcome.COMMITTED);

    try (Tagyard node = Tagyard.on(store).clock(Clock.fixed(at(4), ZoneOffset.UTC)).build()) {
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> repository.head(ACME).join().historyAfter() == 0);

      StoreKey chunk = Histories.CHUNKS.key("deal", "42", StoreKey.numberPart(3));
      assertThat(repository.get(ACME, Histories.CHUNKS, Set.of(chunk)).join())
          .containsEntry(chunk, "2 1");
      assertThat(node.tenant("acme").events(EventQuery.ALL.entity(DEAL)).join().items())
          .extracting(FeedEvent::sequence)
          .containsExactly(2L, 3L);
    }
  }

  private static Commit systemCommit(TestTenant system) {
    return system
        .draft("system-1")
        .put(Samples.fullTag(1, "vip", "important", "wichtig"))
        .events(1)
        .build();
  }

  private static Commit erasure(TestTenant gone) {
    return gone.draft("gone-1").phase(Head.Phase.ERASING).build();
  }

  private static Commit acmeCommit(TestTenant acme) {
    Tagging noted =
        new Tagging(
            Samples.tagging(DEAL, 3, "rule:big").key(),
            Status.ACTIVE,
            at(2),
            Schedule.ALWAYS,
            JsonText.of("{\"score\":0.50}"));
    var summary =
        new EntitySummary(
            DEAL,
            Map.of(tagId(1), new Tally(0, 1), tagId(3), new Tally(1, 2)),
            JsonText.of("{\"amount\":12000}"),
            Set.of("big", "open"),
            at(60),
            at(2),
            "acme-1-3");
    Commit draft =
        acme.draft("acme-1")
            .put(Samples.tag(3, "hot-lead"))
            .put(Samples.tag(4, "old").withStatus(TagStatus.DELETING, null))
            .put(summary)
            .put(Samples.summary(EntityRef.of("lead", "untagged"), "{}"))
            .put(noted)
            .put(scheduled(DEAL, 1, "ann").withStatus(Status.PENDING))
            .put(scheduled(DEAL, 3, "bob").withStatus(Status.ENDED))
            .put(scheduled(deal("é 😀"), 1, "ann"))
            .put(Samples.document("job-1", "v1"))
            .events(3)
            .build();
    var head =
        new Head(
            "acme-1", 3, at(3), at(60), 2, "catalog-1", "settings-1", Head.Phase.RESTORING, null);
    return new Commit(ACME, draft.base(), head, draft.changes(), draft.events());
  }
}
