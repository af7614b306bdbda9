package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.port.FormatContract;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.StoredSample;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

class FormatTest implements FormatContract<TableSandbox> {

  private static final TenantId ACME = TenantId.of("acme");
  private static final Tagging REMOVED = Samples.tagging(Samples.DEAL, 1, "ann");

  /** More than one transaction holds. */
  private static final int EVENTS = 101;

  @Override
  public TableSandbox newSandbox() {
    return new TableSandbox(Layer.NONE);
  }

  @Override
  public String sampleName(int format) {
    return "format-" + format + ".ndjson";
  }

  @Override
  public String dump(TableSandbox sandbox) {
    return Dumps.of(sandbox.items());
  }

  @Override
  public void load(String dump, TableSandbox sandbox) throws IOException {
    Dumps.load(dump, sandbox);
  }

  @ParameterizedTest(name = "format {0}")
  @MethodSource("formats")
  void anUnfinishedJournalIsFinished(int format) throws Exception {
    String dump = StoredSample.read("format-" + format + "-journal.ndjson", this::dieInACommit);
    try (TableSandbox sandbox = newSandbox()) {
      load(dump, sandbox);
      assertThat(sandbox.table().query(ItemRange.of(Layout.journals(ACME), 9)).join()).isNotEmpty();
      var tenant = new TestTenant(sandbox.open(), ACME);

      assertThat(tenant.head().sequence()).isEqualTo(EVENTS);

      assertThat(tenant.repository().taggings(ACME, Set.of(REMOVED.key())).join()).isEmpty();
      assertThat(tenant.counts(REMOVED.tag())).isEmpty();
      assertThat(tenant.scan(Range.of(Keyspace.BY_TAGGER))).isEmpty();
      assertThat(tenant.eventsAfter(0)).map(Envelope::sequence).hasSize(EVENTS).isSorted();

      tenant.repository().purge(ACME, tenant.head().version()).join();
      assertThat(sandbox.tenantItems()).isEmpty();
    }
  }

  /** Dumps a table whose writer died just after it had moved the head. */
  private String dieInACommit() {
    try (TableSandbox sandbox = newSandbox()) {
      var tenant = new TestTenant(sandbox.open(), ACME);
      tenant.draft().put(REMOVED).commit();
      Commit large = tenant.draft().delete(REMOVED).events(EVENTS).build();
      Layer dying =
          Faults.striking(TransactWriteItemsRequest.class, n -> n > 1, Faults.LOST_REQUEST);
      sandbox.openBehind(dying).repository().commit(large).join();
      return dump(sandbox);
    }
  }
}
