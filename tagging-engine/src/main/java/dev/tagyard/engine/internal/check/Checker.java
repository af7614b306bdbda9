package dev.tagyard.engine.internal.check;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.file.TenantCheck.Outcome;
import dev.tagyard.engine.internal.node.Node;
import dev.tagyard.engine.internal.walk.Await;
import dev.tagyard.engine.internal.walk.Pages;
import dev.tagyard.engine.internal.walk.StoredTenant;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** Checks tenants. It only reads, and blocks while it does. */
public final class Checker {
  private static final int ATTEMPTS = 3;

  private final Node node;
  private final Progress progress;

  public Checker(Node node, Progress progress) {
    this.node = node;
    this.progress = progress;
  }

  /** Reports each tenant as it is done. */
  public void checkAll(Consumer<TenantCheck> report) {
    Pages.tenants(
        node.repository(),
        tenant -> {
          if (!Await.result(node.repository().head(tenant)).isEmpty()) {
            report.accept(check(tenant));
          }
        });
  }

  public TenantCheck check(TenantId id) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      var tenant = new StoredTenant(node, id, progress);
      if (tenant.head().phase() == Head.Phase.ERASING) {
        return new TenantCheck(id, Outcome.SKIPPED, List.of());
      }
      List<String> differences = differencesOf(tenant);
      if (!tenant.hasChanged()) {
        return new TenantCheck(
            id, differences.isEmpty() ? Outcome.CLEAN : Outcome.DIFFERENT, differences);
      }
    }
    return new TenantCheck(id, Outcome.BUSY, List.of());
  }

  private static List<String> differencesOf(StoredTenant tenant) {
    if (tenant.head().phase() == Head.Phase.RESTORING) {
      return List.of("it is half restored; run its restore or the copy again");
    }
    var differences = new Differences();
    var balance = new KeyBalance();
    new RecordCheck(tenant, differences, balance::expect).run();
    new IndexWalk(tenant, differences, balance::find).run();
    new DocumentCheck(tenant, differences).run();
    checkLog(tenant, differences);
    if (!balance.isEven() && !tenant.hasChanged()) {
      var inquiry = new KeyInquiry(tenant, differences, balance);
      new RecordCheck(tenant, differences, inquiry::expected).run();
      new IndexWalk(tenant, differences, inquiry::found).run();
      if (differences.list().isEmpty()) {
        differences.add("a scan repeats a key, or passes over one that it holds");
      }
    }
    return differences.list();
  }

  private static void checkLog(StoredTenant tenant, Differences differences) {
    long last = tenant.head().sequence();
    long position = 0;
    Instant recordedAt = Instant.EPOCH;
    LogPage page;
    do {
      page = tenant.eventsAfter(position);
      for (Envelope event : page.events()) {
        long expected = Math.max(position, page.floor()) + 1;
        if (event.sequence() > expected) {
          differences.add("the log lacks the events %d to %d", expected, event.sequence() - 1);
        }
        if (event.recordedAt().isBefore(recordedAt)) {
          differences.add("event %d was recorded before the one it follows", event.sequence());
        }
        position = event.sequence();
        recordedAt = event.recordedAt();
      }
    } while (!page.events().isEmpty() && position <= last);
    position = Math.max(position, page.floor());
    if (position != last) {
      differences.add("the head's last event is %d, and the log ends at %d", last, position);
    }
    if (recordedAt.isAfter(tenant.head().time())) {
      differences.add("the head's time, %s, is before its last event", tenant.head().time());
    }
  }
}
