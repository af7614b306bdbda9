package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Write;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LayoutTest {
  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);
  private final TestTenant tenant = new TestTenant(sandbox.open(), TenantId.of("acme"));

  @Test
  void aKeyspaceMayHaveTheNameOfOneOfTheAdaptersOwnPartitions() {
    List<String> names = List.of("head", "hints", "journal", "log");
    Draft draft = tenant.draft().events(2);
    for (String name : names) {
      Keyspace keyspace =
          Keyspace.orderedRecords(100 + names.indexOf(name), name, 0, Keyspace.Part.TEXT);
      draft.write(Write.put(keyspace.key("0"), name));
    }
    draft.commit();
    tenant.trim(1);
    tenant.assertStored();

    tenant.erase();

    assertThat(sandbox.tenantItems()).isEmpty();
  }
}
