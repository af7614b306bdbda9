package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.counts;
import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.CommitOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The conditional commit: batching, races between nodes, and the claim to the next turn. */
public interface WriterContract extends NodeContract {
  @Test
  default void waitingCommandsShareACommitAndARefusedOneFailsNoNeighbour(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    Tenant acme = node.tenant();
    acme.tags().create(TagEdit.named("car")).join();
    HeldCommit held = node.store().holdNextCommit();
    // Nothing is decided on top of a change to a tag, so all three wait for it.
    acme.tags().update("car", TagEdit.named("car").entityTypes(EntityTypes.of("vehicle")));
    held.arrival().join();

    var before = acme.apply(deal(1), Apply.tags("a"));
    var refused = acme.apply(deal(2), Apply.tags("never", "car"));
    var after = acme.apply(deal(1), Apply.tags("a").by("bob"));
    held.release();

    assertThat(before.join().tags().get(0).taggers()).isEqualTo(1);
    assertRefused(Code.ENTITY_TYPE_NOT_ALLOWED, refused);
    assertThat(after.join().tags().get(0).taggers()).isEqualTo(2);
    assertThat(node.store().commitAttempts()).as("two for the tag, one for the rest").isEqualTo(3);
    assertRefused(Code.NOT_FOUND, acme.tags().get("never"));
  }

  @Test
  default void aTenantDoesNotWaitForAnothersCommit(Nodes nodes) {
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    HeldCommit held = node.store().holdNextCommit();
    var slow = node.tenant().apply(deal(1), Apply.tags("a"));
    held.arrival().join();

    assertThat(node.tagyard().tenant("globex").apply(deal(1), Apply.tags("b")).join().tagNames())
        .containsExactly("b");
    held.release();
    assertThat(slow.join().tagNames()).containsExactly("a");
  }

  @Test
  default void theLoserOfARaceDecidesAgainUnderAClaim(Nodes nodes, Tenant winner) {
    FaultyNode loser = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    HeldCommit first = loser.store().holdNextCommit();
    HeldCommit second = loser.store().holdNextCommit();
    var late = loser.tenant().apply(deal(1), Apply.tags("HOT").by("bob"));
    first.arrival().join();
    winner.apply(deal(1), Apply.tags("Hot")).join();

    assertThat(first.release().join()).isEqualTo(CommitOutcome.CONFLICT);
    assertThat(second.arrival().join().base().claim()).isNotNull();
    second.release();
    assertThat(late.join().tags())
        .singleElement()
        .returns("Hot", held -> held.tag().label())
        .returns(2, Entity.HeldTag::taggers);
  }

  @Test
  default void theClaimOfANodeThatDiedExpires(Nodes nodes, Tenant acme) {
    acme.apply(deal(1), Apply.tags("a")).join();
    nodes.openStore().repository().swapClaim(acme.id(), null, "dead").join();

    assertThat(acme.apply(deal(1), Apply.tags("b")).join().tagNames()).containsExactly("a", "b");
  }

  @Test
  default void aRefusalOrANoOpNeverRestsOnAStaleVersion(Nodes nodes, Tenant acme) {
    Tenant elsewhere = nodes.second().tenant(Nodes.TENANT);
    acme.setPolicy(TenantPolicy.DEFAULT.customTags(CustomTags.NONE)).join();
    elsewhere.setPolicy(TenantPolicy.DEFAULT).join();
    assertThat(acme.apply(deal(1), Apply.tags("a")).join().tagNames()).containsExactly("a");

    acme.tags().update("a", TagEdit.labelled("Mine")).join();
    acme.tags().update("a", TagEdit.labelled("Mine")).join();
    elsewhere.tags().update("a", TagEdit.labelled("Theirs")).join();
    acme.tags().update("a", TagEdit.labelled("Mine")).join();

    assertThat(elsewhere.tags().get("a").join().tag().label()).isEqualTo("Mine");
    assertThat(nodes.openStore().repository().head(acme.id()).join().claim()).isNull();
  }

  @Test
  default void writersOnTwoNodesMakeOneTagExactCountsAndAGaplessLog(Nodes nodes) {
    int writers = factory().sizes().writers();
    int rounds = 4;
    List<Tenant> both = List.of(nodes.tenant(), nodes.second().tenant(Nodes.TENANT));
    List<CompletableFuture<?>> chains = new ArrayList<>();
    for (int writer = 0; writer < writers; writer++) {
      Tenant acme = both.get(writer % 2).as("writer-" + writer);
      CompletableFuture<?> chain = completedFuture(null);
      for (EntityRef deal : Deals.deals(rounds)) {
        chain = chain.thenCompose(unused -> acme.apply(deal, Apply.tags("shared")));
      }
      chains.add(chain);
    }
    chains.forEach(CompletableFuture::join);

    assertThat(counts(nodes.tenant(), "shared"))
        .isEqualTo(new TagCounts(rounds, (long) rounds * writers));
    assertThat(Logs.of(nodes.openStore())).hasSize(1 + rounds * writers);
  }

  @Test
  default void closingFinishesTheWritesThatWaitAndRefusesLaterOnes(Nodes nodes) {
    Tagyard node = nodes.startQuiet();
    Tenant acme = node.tenant(Nodes.TENANT);
    var waiting = Deals.deals(3).stream().map(deal -> acme.apply(deal, Apply.tags("a"))).toList();
    nodes.stop(node);

    waiting.forEach(CompletableFuture::join);
    assertRefused(Code.STORE_UNAVAILABLE, acme.apply(deal(9), Apply.tags("a")));
    assertThat(counts(nodes.tenant(), "a").entities()).isEqualTo(3);
  }
}
