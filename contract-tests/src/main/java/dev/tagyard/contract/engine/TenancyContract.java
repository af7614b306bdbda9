package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tenants are apart from each other, and the same on every node. */
public interface TenancyContract extends NodeContract {
  @Test
  default void anotherNodeSeesAWriteAtOnce(Nodes nodes) {
    var deal = EntityRef.of("deal", "42");
    Tenant elsewhere = nodes.second().tenant(Nodes.TENANT);
    assertThat(elsewhere.entity(deal).join().tags()).isEmpty();

    Entity written = nodes.tenant().apply(deal, Apply.tags("Hot Lead")).join();

    assertThat(written.tagNames()).containsExactly("hot-lead");
    assertThat(elsewhere.entity(deal).join()).isEqualTo(written);
  }

  @Test
  default void nothingCrossesTenants(Nodes nodes, Tenant acme) {
    var deal = EntityRef.of("deal", "42");
    Tenant globex = nodes.first().tenant("globex");
    String id = acme.apply(deal, Apply.tags("hot")).join().tags().get(0).tag().id().value();

    assertRefused(Code.NOT_FOUND, globex.tags().get(id));
    assertThat(globex.apply(deal, Apply.tags("hot")).join().tagNames()).containsExactly("hot");
    awaitJob(globex, globex.tags().delete("hot"));

    assertThat(globex.entity(deal).join().tags()).isEmpty();
    assertThat(acme.entity(deal).join().tagNames()).containsExactly("hot");
  }

  @Test
  default void aTenantThatIsErasedAndMadeAgainHasNoneOfItsOldTags(Nodes nodes, Tenant acme) {
    var deal = EntityRef.of("deal", "42");
    Tenant stale = nodes.startQuiet().tenant(Nodes.TENANT);
    stale.setPolicy(TenantPolicy.DEFAULT.maxTags(9)).join();
    acme.apply(deal, Apply.tags("old")).join();
    // This node decides first on the head that it left, which has no tags, and meets one.
    stale.apply(deal, Apply.tags("other")).join();
    awaitSystemJob(nodes.first(), acme.erase());

    stale.apply(deal, Apply.tags("old")).join();

    assertThat(acme.entity(deal).join().tagNames()).containsExactly("old");
  }

  @Test
  default void tenantsAreListedByNameAPageAtATime(Nodes nodes) {
    Tagyard node = nodes.startQuiet();
    node.system().tags().create(TagEdit.named("vip")).join();
    for (String name : List.of("b", "0", "a")) {
      node.tenant(name).tags().create(TagEdit.named("hot")).join();
    }

    Page<TenantId> first = node.tenants(null, 2).join();
    Page<TenantId> second = node.tenants(first.next(), 2).join();

    assertThat(first.items()).containsExactly(TenantId.of("0"), TenantId.of("a"));
    assertThat(second.items()).containsExactly(TenantId.of("b"));
    assertThat(second.next()).isNull();
    assertRefused(Code.INVALID_CURSOR, node.tenants(first.next() + "A", 2));
  }
}
