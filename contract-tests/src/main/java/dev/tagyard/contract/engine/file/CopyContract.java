package dev.tagyard.contract.engine.file;

import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.StoreFollower;
import dev.tagyard.engine.file.TenantCopy;
import dev.tagyard.engine.file.TenantCopy.Outcome;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.port.TagRepository;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A store in use is copied to another, and the copy is kept up to date. */
public interface CopyContract extends NodeContract {
  @Test
  default void aFollowerCarriesEveryKindOfChange(Nodes nodes, Sandbox other) throws IOException {
    try (var targets = new Nodes(other)) {
      Tagyard target =
          targets.startOn(
              new SmallCommits(targets.openStore()), Tagyard.Builder::withoutBackgroundWork);
      Tagyard source = nodes.startQuiet();
      Tenant acme = source.tenant("acme");
      var churn = new Churn(acme, nodes.clock());
      StoreFollower follower =
          nodes
              .startOn(
                  Churn.interleaved(nodes.openStore(), 9, churn::step),
                  Tagyard.Builder::withoutBackgroundWork)
              .files()
              .followInto(target, Progress.NONE);
      List<TenantCopy> told = new ArrayList<>();
      do {
        follower.catchUp(told::add);
        assertThat(Archives.differences(target.tenant("acme"))).isEmpty();
      } while (churn.step());

      rename(acme, "a", "spare");
      rename(acme, "new", "a");
      rename(acme, "spare", "new");
      acme.forget(Churn.deal(3)).join();
      source.system().tags().declare(TagEdit.named("vip")).join();
      acme.apply(Churn.deal(0), Apply.tags("vip")).join();
      acme.webhooks().create(WebhookEdit.to("https://hooks.invalid/tags")).join();
      nodes.openStore().events().trim(acme.id(), 3).join();

      assertThat(follower.catchUp(told::add).events()).isPositive();
      assertThat(follower.catchUp(told::add).isZero()).isTrue();
      assertThat(told)
          .extracting(TenantCopy::outcome)
          .containsExactly(Outcome.COPIED, Outcome.COPIED);
      Tenant copy = target.tenant("acme");
      assertThat(Archives.backup(copy)).isEqualTo(Archives.backup(acme));
      assertThat(Archives.differences(copy)).isEmpty();
      assertThat(copy.webhooks().list().join()).singleElement().matches(hook -> !hook.paused());
      assertThat(copy.entity(Churn.deal(0)).join()).isEqualTo(acme.entity(Churn.deal(0)).join());
    }
  }

  @Test
  default void aFollowerTakesUpAnEarlierCopyAndCarriesAnErasure(Nodes nodes, Sandbox other)
      throws IOException {
    try (var targets = new Nodes(other)) {
      Tagyard target = targets.startQuiet();
      Tenant acme = nodes.tenant();
      acme.apply(Archives.DEAL, Apply.tags("a", "b")).join();
      List<TenantCopy> told = new ArrayList<>();
      nodes.first().files().copyTo(target, Progress.NONE, told::add);
      awaitJob(acme, acme.tags().delete("a"));
      nodes.first().files().copyTo(target, Progress.NONE, told::add);
      StoreFollower follower = nodes.first().files().followInto(target, Progress.NONE);
      follower.catchUp(told::add);

      assertThat(told)
          .extracting(TenantCopy::outcome)
          .containsExactly(Outcome.COPIED, Outcome.FAILED, Outcome.PRESENT);
      assertThat(Archives.backup(target.tenant("acme"))).isEqualTo(Archives.backup(acme));

      awaitSystemJob(nodes.first(), acme.erase());

      assertThat(follower.catchUp(told::add).failedTenants()).isZero();
      assertThat(target.tenants(null, 9).join().items()).isEmpty();
    }
  }

  @Test
  default void aFollowerKeepsACopyThatHoldsMoreThanItsSource(Nodes nodes, Sandbox other) {
    try (var targets = new Nodes(other)) {
      Tagyard target = targets.startQuiet();
      Tagyard source = nodes.startQuiet();
      StoreFollower follower = source.files().followInto(target, Progress.NONE);
      source.tenant("lost").apply(Archives.DEAL, Apply.tags("a")).join();
      source.tenant("served").apply(Archives.DEAL, Apply.tags("a")).join();
      follower.catchUp(copy -> {});

      TagRepository repository = nodes.openStore().repository();
      TenantId lost = source.tenant("lost").id();
      String version = repository.head(lost).join().version();
      eventually(() -> repository.purge(lost, version), gone -> gone);
      target.tenant("served").apply(Archives.DEAL, Apply.tags("b")).join();
      source.tenant("served").apply(Archives.DEAL, Apply.tags("c")).join();

      assertThat(follower.catchUp(copy -> {}).failedTenants()).isEqualTo(2);
      assertThat(target.tenant("lost").entity(Archives.DEAL).join().tagNames())
          .containsExactly("a");
      assertThat(target.tenant("served").entity(Archives.DEAL).join().tagNames())
          .containsExactly("a", "b");
    }
  }

  private static void rename(Tenant tenant, String from, String to) {
    tenant.tags().update(from, TagEdit.named(to)).join();
    tenant.tags().update(to, TagEdit.named(to).aliases(List.of())).join();
  }
}
