package dev.tagyard.postgres;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.TenantId;
import java.util.List;
import java.util.stream.Stream;

/** The two statements that erase a tenant. Each takes the tenant and the version of its head. */
final class Purge {
  private static final int ROWS_PER_TABLE = 2_000;
  private static final List<String> TABLES =
      Stream.of(
              TenantRows.EVENTS,
              TaggingRows.TAGGINGS,
              TaggingRows.ENTITIES,
              CatalogRows.COUNTS,
              CatalogRows.NAMES,
              CatalogRows.TAGS,
              TenantRows.DOCUMENTS)
          .map(Table::name)
          .toList();

  /** Raising the floor keeps gaps from the log's readers, and locks the head at its version. */
  private static final String SOME_ROWS =
      "WITH head AS (UPDATE tenants SET trimmed_through = sequence"
          + " WHERE tenant = $1 AND version = $2 RETURNING 1)"
          + forEachTable(
              ", some_TABLE AS (DELETE FROM TABLE WHERE EXISTS (SELECT FROM head) AND ctid = ANY"
                  + (" (ARRAY(SELECT ctid FROM TABLE WHERE tenant = $1 LIMIT " + ROWS_PER_TABLE)
                  + ")))")
          + " SELECT 1 FROM head";

  private static final String HEAD_IF_ALONE =
      "DELETE FROM tenants WHERE tenant = $1 AND version = $2"
          + forEachTable(" AND NOT EXISTS (SELECT FROM TABLE WHERE tenant = $1)");

  private Purge() {}

  static Statement someRows(TenantId tenant, String version) {
    return Statement.of(SOME_ROWS, tenant.value(), version)
        .touching((long) ROWS_PER_TABLE * TABLES.size());
  }

  static Statement headIfAlone(TenantId tenant, String version) {
    return Statement.of(HEAD_IF_ALONE, tenant.value(), version);
  }

  private static String forEachTable(String template) {
    return TABLES.stream().map(table -> template.replace("TABLE", table)).collect(joining());
  }
}
