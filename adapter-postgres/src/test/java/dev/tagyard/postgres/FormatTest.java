package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.FormatContract;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A dump is an SQL script: the scripts that made the schema, and then its rows. */
class FormatTest implements FormatContract<Sandbox> {
  private static final String TABLES =
      "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema ORDER BY 1";

  private static final String COLUMNS =
      """
      SELECT string_agg(attname, ', ' ORDER BY attnum) FROM pg_attribute
      WHERE attrelid = '%s'::regclass AND attnum > 0 AND attgenerated = ''""";

  private static final String INSERTS =
      """
      SELECT format('INSERT INTO %1$s (%2$s) SELECT %2$s FROM json_populate_record(NULL::%1$s, %%L);', to_json(t))
      FROM %1$s t ORDER BY 1""";

  private static final String DEFINITIONS =
      """
      SELECT concat_ws(' ', table_name, column_name, udt_name, collation_name, is_nullable, column_default)
      FROM information_schema.columns WHERE table_schema = current_schema
      UNION ALL
      SELECT replace(indexdef, current_schema, '') FROM pg_indexes WHERE schemaname = current_schema""";

  @Override
  public Sandbox newSandbox() {
    return PostgresFactory.shared().newSandbox();
  }

  @Override
  public String sampleName(int format) {
    return "format-" + format + ".sql";
  }

  @Override
  public String dump(Sandbox sandbox) {
    var script = new StringBuilder("CREATE TABLE store_format (version integer PRIMARY KEY);\n");
    script
        .append(Schema.script("tables.sql"))
        .append(Schema.script("indexes.sql"))
        .append(Schema.script("views.sql"));
    try (var admin = new Admin(sandbox.url())) {
      for (String table : admin.column(TABLES)) {
        admin
            .column(INSERTS.formatted(table, admin.column(COLUMNS.formatted(table)).get(0)))
            .forEach(row -> script.append(row).append('\n'));
      }
      script.append("SELECT setval('store_tenants_id_seq', max(id)) FROM store_tenants;\n");
    }
    return script.toString();
  }

  @Override
  public void load(String dump, Sandbox sandbox) {
    Admin.run(
        sandbox.url(),
        "CREATE SCHEMA " + PostgresUrl.parse(sandbox.url()).address().schema() + ";" + dump);
  }

  @Test
  void aNewSchemaIsTheOneThatAnOldOneIsBroughtTo() throws Exception {
    try (Sandbox fresh = newSandbox();
        Sandbox old = newSandbox()) {
      load(sampleOf(1), old);

      assertThat(definitionsOnceOpened(fresh))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(definitionsOnceOpened(old));
    }
  }

  private static List<String> definitionsOnceOpened(Sandbox sandbox) {
    sandbox.open().close();
    try (var admin = new Admin(sandbox.url())) {
      return admin.column(DEFINITIONS);
    }
  }
}
