package dev.tagyard.contract.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Contract;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a read costs follows what it returns, and not the size of the tenant. */
@ExtendWith(FreshNodes.class)
public interface GrowthContract extends Contract {
  @Test
  default void noPointReadFirstPageOrSelectiveListCostsMoreAtTenTimesTheSize(Nodes nodes) {
    var tenant = new GrowingTenant(nodes);
    tenant.growTo(40); // Enough to fill the smallest block that a scan reads.
    Map<String, GrowingTenant.Reading> small = tenant.readings();

    tenant.growTo(400);

    assertThat(tenant.readings())
        .allSatisfy(
            (read, large) -> {
              GrowingTenant.Reading before = Objects.requireNonNull(small.get(read));
              assertThat(large.calls()).as("calls for " + read).isBetween(1, before.calls());
              assertThat(large.records())
                  .as("keys and records for " + read)
                  .isBetween(1, before.records());
            });
  }
}
