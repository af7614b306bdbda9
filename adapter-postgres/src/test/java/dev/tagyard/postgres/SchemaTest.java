package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SchemaTest {
  private static final TenantId ACME = TenantId.of("acme");

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final Admin admin = new Admin(sandbox.url());

  @AfterEach
  void removeSandbox() {
    admin.close();
    sandbox.close();
  }

  @Test
  void allTextSortsByBytesWhateverTheDatabasesLocale() {
    sandbox.open().close();

    assertThat(
            admin.column(
                """
                SELECT DISTINCT collation_name FROM information_schema.columns
                WHERE table_schema = current_schema AND udt_name IN ('text', '_text')"""))
        .containsExactly("C");
  }

  @Test
  void aRenamedSchemaWritesNothingToTheOneThatTookItsName() {
    try (Sandbox renamed = PostgresFactory.shared().newSandbox()) {
      sandbox.open().close();
      admin.run(
          "ALTER SCHEMA %s RENAME TO %s"
              .formatted(
                  PostgresUrl.parse(sandbox.url()).address().schema(),
                  PostgresUrl.parse(renamed.url()).address().schema()));

      try (Store successor = sandbox.open();
          Store store = renamed.open()) {
        var tenant = new TestTenant(store, ACME);
        tenant.draft().oneOfEach(1).commit();

        tenant.assertStored();
        assertThat(successor.repository().head(ACME).join()).isEqualTo(Head.EMPTY);
      }
    }
  }

  @Test
  void aTenantThatIsErasedAndMadeAgainIsReadRightlyByANodeThatKnewTheOldOne() {
    try (Store first = sandbox.open();
        Store second = sandbox.open()) {
      var tenant = new TestTenant(first, ACME);
      tenant.draft().oneOfEach(1).commit();
      tenant.assertStored();

      tenant.on(second).erase();
      new TestTenant(second, TenantId.of("other")).draft().oneOfEach(1).commit();
      tenant.assertStored();
      tenant.on(second).draft().oneOfEach(2).commit();
      tenant.assertStored();
    }
  }

  @Test
  void aTenantWithNoHeadLeavesNoRowOnceItsLastEntryGoes() {
    try (Store store = sandbox.open()) {
      var tenant = new TestTenant(store, ACME);
      Document first = Samples.document("a", "v1");
      Document second = Samples.document("b", "v1");
      tenant.swap(null, first);
      tenant.swap(null, second);
      assertThat(store.repository().tenants(null, 5).join()).isEmpty();

      tenant.swap(first, null);
      tenant.assertStored();
      tenant.swap(second, null);

      assertThat(admin.column("SELECT name FROM store_tenants")).isEmpty();
    }
  }
}
