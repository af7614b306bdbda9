package dev.tagyard.contract.engine.file;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.fault.CommitFault;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.port.EventPublisher;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Period;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A backup holds a whole tenant, and a restore is all or none. */
public interface BackupContract extends NodeContract {
  @Test
  default void aRestoredTenantIsEqualAndCarriesOn(Nodes nodes, TestClock clock) throws IOException {
    String backup = Archives.backup(Archives.fill(nodes.first(), "acme"));
    var store = new FaultyStore(new SmallCommits(nodes.openStore()));
    Tenant restored = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant("twin");
    store.failNextCommit(CommitFault.REPLY_LOST);
    store.failNextCommit(CommitFault.REQUEST_LOST);

    assertThat(Archives.restore(restored, backup).applied()).isEqualTo(4);

    assertThat(Archives.backup(restored)).isEqualTo(backup);
    assertThat(Archives.differences(restored)).isEmpty();
    assertThat(restored.entity(Archives.DEAL).join())
        .isEqualTo(nodes.tenant().entity(Archives.DEAL).join());
    assertThat(restored.patchState(Archives.DEAL, JsonText.of("{\"amount\":1}")).join().tagNames())
        .containsExactly("hot-lead", "vip");
    long sequence = store.head(restored.id()).join().sequence();
    clock.advance(Period.ofDays(1));
    eventually(() -> store.head(restored.id()), head -> head.sequence() == sequence + 1);
  }

  @Test
  default void aTrimmedLogKeepsItsNumbers(Nodes nodes) throws IOException {
    Tagyard node = nodes.startQuiet();
    Tenant acme = node.tenant("acme");
    acme.apply(Archives.DEAL, Apply.tags("a", "b")).join();
    EventPublisher log = nodes.openStore().events();

    for (long floor : List.of(3L, 4L)) {
      log.trim(acme.id(), floor).join();
      Tenant restored = node.tenant("from-" + floor);
      Archives.restore(restored, Archives.backup(acme));

      assertThat(log.read(restored.id(), 0, 9).join()).isEqualTo(log.read(acme.id(), 0, 9).join());
      assertThat(Archives.backup(restored)).contains("\"sequence\":4,\"sha256\"");
      assertThat(Archives.differences(restored)).isEmpty();
    }
  }

  @Test
  default void aRestoreThatDiesIsNotServedAndCanBeRunAgain(Nodes nodes) throws IOException {
    Tagyard node = nodes.startQuiet();
    node.tenant("acme").apply(Archives.DEAL, Apply.tags("a", "b", "c")).join();
    String backup = Archives.backup(node.tenant("acme"));
    var store = new FaultyStore(new SmallCommits(nodes.openStore()));
    var death =
        new InputStream() {
          @Override
          public int read() throws IOException {
            store.disconnect();
            throw new IOException("died");
          }

          @Override
          public int read(byte[] target, int offset, int length) throws IOException {
            return read();
          }
        };
    var cut = Archives.bytes(backup.substring(0, backup.indexOf("{\"record\":\"event\"")));
    Tenant dying = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant("twin");
    Tenant twin = node.tenant("twin");

    assertThatThrownBy(() -> dying.files().restore(new SequenceInputStream(cut, death)))
        .hasMessage("died");

    assertRefused(Code.STORE_UNAVAILABLE, twin.entity(Archives.DEAL));
    assertRefused(Code.STORE_UNAVAILABLE, twin.apply(Archives.DEAL, Apply.tags("d")));
    assertThat(Archives.differences(twin)).singleElement().asString().contains("half restored");
    Archives.restore(twin, backup);
    assertThat(Archives.backup(twin)).isEqualTo(backup);
    assertThat(Archives.differences(twin)).isEmpty();
  }

  @Test
  default void aChangedBackupIsRefusedAndLeavesNothing(Nodes nodes) throws IOException {
    Tagyard node =
        nodes.startOn(new SmallCommits(nodes.openStore()), Tagyard.Builder::withoutBackgroundWork);
    Tenant acme = node.tenant("acme");
    acme.apply(Archives.DEAL, Apply.tags("a", "b").by("ann")).join();
    String changed = Archives.backup(acme).replaceFirst("\"ann\"", "\"amn\"");
    Tenant twin = node.tenant("twin");

    assertThatThrownBy(() -> Archives.restore(twin, changed)).hasMessageContaining("checksum");

    assertThat(node.tenants(null, 9).join().items()).containsExactly(acme.id());
    assertThat(twin.entity(Archives.DEAL).join().tags()).isEmpty();
  }

  @Test
  default void aRestorePausesItsWebhooksWhereTheyWere(Nodes nodes) throws IOException {
    Tagyard node = nodes.startQuiet();
    Tenant acme = node.tenant("acme");
    acme.apply(Archives.DEAL, Apply.tags("a")).join();
    Webhook running =
        acme.webhooks().create(WebhookEdit.to("https://hooks.invalid/tags")).join().webhook();
    acme.apply(Archives.DEAL, Apply.tags("b")).join();

    Archives.restore(node.tenant("twin"), Archives.backup(acme));

    Webhook restored = node.tenant("twin").webhooks().get(running.id()).join();
    assertThat(List.of(running.paused(), restored.paused())).containsExactly(false, true);
    assertThat(restored.position()).isEqualTo(running.position());
  }
}
