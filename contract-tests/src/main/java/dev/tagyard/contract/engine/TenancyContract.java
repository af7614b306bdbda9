package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.Tenant;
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
}
