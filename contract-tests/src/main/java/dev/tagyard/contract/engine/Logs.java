package dev.tagyard.contract.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Store;
import java.util.ArrayList;
import java.util.List;

/** Reads a tenant's log behind the engines, so that looking settles nothing. */
final class Logs {
  private Logs() {}

  /** Every event of the test's tenant, asserted to be numbered from 1 with no gap. */
  static List<Envelope> of(Store store) {
    List<Envelope> all = new ArrayList<>();
    while (all.addAll(
        store.events().read(TenantId.of(Nodes.TENANT), all.size(), 1_000).join().events())) {
      assertThat(all.get(all.size() - 1).sequence()).isEqualTo(all.size());
    }
    return all;
  }

  static List<Envelope> of(Store store, EventType type) {
    return of(store).stream().filter(event -> event.type().equals(type.text())).toList();
  }
}
