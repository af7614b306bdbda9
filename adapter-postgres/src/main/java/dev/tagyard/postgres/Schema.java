package dev.tagyard.postgres;

import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Creates the schema, or brings it up to this release's format, in one transaction. It blocks. */
final class Schema {
  private static final int OLDEST_SERVER = 14;

  private static final String INSPECT =
      """
      SELECT current_setting('server_version_num')::integer / 10000 AS release,
        current_setting('server_encoding') AS encoding,
        EXISTS (SELECT FROM pg_namespace WHERE nspname = $1) AS has_schema,
        EXISTS (SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'store_format') AS has_format,
        (SELECT obj_description(p.oid, 'pg_proc') FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace
          WHERE nspname = $1 AND proname = 'store_write') AS checksum""";

  /**
   * Of the nodes that start together, the first does the work for all. If its machine vanishes, the
   * server ends its idle transaction.
   */
  private static final String BEGIN =
      """
      BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL lock_timeout = 0;
      SET LOCAL statement_timeout = 0;
      SET LOCAL idle_in_transaction_session_timeout = '2min';
      SET LOCAL client_min_messages = warning;
      SET LOCAL search_path = ${schema};
      SELECT pg_advisory_xact_lock(hashtext('tagyard'), hashtext('%s'))""";

  private static final String LOOKUP_SETTINGS =
      "SET plan_cache_mode = force_generic_plan SET enable_seqscan = off";
  private static final String SCAN_SETTINGS =
      LOOKUP_SETTINGS
          + " SET enable_bitmapscan = off SET enable_sort = off SET enable_incremental_sort = on"
          + " SET max_parallel_workers_per_gather = 0 SET jit = off";

  /** What is stored. A schema that holds no store has format 0. */
  private record State(boolean hasSchema, int format, boolean hasFunctions) {
    boolean isCurrent() {
      return format == StoreFormat.CURRENT && hasFunctions;
    }
  }

  private final Address address;
  private final ConnectionPool pool;
  private final String functions;
  private final String checksum;

  Schema(Connector connector, ConnectionPool pool) {
    address = connector.address();
    this.pool = pool;
    String lockTimeout = " SET lock_timeout = " + connector.timeout().toMillis();
    functions =
        address.qualify(
            script("functions.sql")
                .replace(
                    "${taggingScans}",
                    TaggingIndex.ALL.stream()
                        .map(TaggingIndex::branches)
                        .collect(Collectors.joining()))
                .replace(
                    "${tenant}",
                    "(SELECT id FROM ${schema}.store_tenants WHERE name = tenant_name)")
                .replace("${lookups}", LOOKUP_SETTINGS + lockTimeout)
                .replace("${scans}", SCAN_SETTINGS + lockTimeout));
    checksum = UUID.nameUUIDFromBytes(functions.getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** If the schema is current, this only reads. */
  void upgrade(Supplier<Transaction> transactions) {
    if (inspect(pool::await).isCurrent()) {
      return;
    }
    try (Transaction transaction = transactions.get()) {
      transaction.run(address.qualify(BEGIN.formatted(address.schema())));
      State state =
          inspect(statement -> transaction.run(statement.sql(), statement.parameters().toArray()));
      if (state.format() == 0) {
        create(transaction, state);
      } else if (state.format() == 1) {
        new Format1Migration(address, transaction).run(() -> createTables(transaction));
      } else if (!state.hasFunctions()) {
        installFunctions(transaction);
      }
      transaction.run("UPDATE store_format SET version = " + StoreFormat.CURRENT + "; COMMIT");
    }
  }

  static String script(String name) {
    try (InputStream script =
        Objects.requireNonNull(Schema.class.getResourceAsStream(name), name)) {
      return new String(script.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void create(Transaction transaction, State state) {
    // IF NOT EXISTS would need the privilege to create a schema, even if there is one.
    if (!state.hasSchema()) {
      transaction.run(address.qualify("CREATE SCHEMA ${schema}"));
    }
    transaction.run(
        "CREATE TABLE store_format (version integer PRIMARY KEY); INSERT INTO store_format VALUES (0)");
    createTables(transaction);
    transaction.run(script("indexes.sql") + script("views.sql"));
  }

  private void createTables(Transaction transaction) {
    transaction.run(script("tables.sql"));
    installFunctions(transaction);
  }

  private void installFunctions(Transaction transaction) {
    transaction.run(functions + "COMMENT ON FUNCTION store_write IS '" + checksum + "'");
  }

  private State inspect(Function<Statement, List<Row>> query) {
    Row server = query.apply(Statement.of(INSPECT, address.schema())).get(0);
    requireUsable(server);
    int format = server.is("has_format") ? storedFormat(query) : 0;
    StoreFormat.requireReadable(format, "the schema " + address.schema() + " of " + address);
    return new State(
        server.is("has_schema"), format, checksum.equals(server.textOrNull("checksum")));
  }

  private int storedFormat(Function<Statement, List<Row>> query) {
    List<Row> rows =
        query.apply(Statement.of(address.qualify("SELECT version FROM ${schema}.store_format")));
    if (rows.size() != 1) {
      throw unusable("its table store_format should have one row, and has " + rows.size());
    }
    return rows.get(0).first(Integer.class);
  }

  private void requireUsable(Row server) {
    if (server.number("release") < OLDEST_SERVER) {
      throw unusable("Tagyard needs PostgreSQL " + OLDEST_SERVER + " or later");
    }
    if (!server.text("encoding").equals("UTF8")) {
      throw unusable("its encoding is " + server.text("encoding") + "; use a UTF8 database");
    }
  }

  private StoreException unusable(String reason) {
    return new StoreException("cannot use " + address + ": " + reason);
  }
}
