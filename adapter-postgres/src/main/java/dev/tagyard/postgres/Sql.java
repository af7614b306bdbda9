package dev.tagyard.postgres;

/**
 * The statements of an open store. Each is a transaction of its own, and calls a function of {@code
 * functions.sql}.
 */
enum Sql {
  HEAD("SELECT * FROM ${schema}.store_head($1)"),
  SWAP_CLAIM("SELECT * FROM ${schema}.store_swap_claim($1, $2, $3)"),
  TENANTS("SELECT * FROM ${schema}.store_tenant_names($1, $2)"),
  COMMIT(
      """
      SELECT ${schema}.store_write(${schema}.store_advance($1, $2, $3, $4, $5, $6),
        $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23)"""),
  GET("SELECT ${schema}.store_get($1, $2, $3)"),
  GET_TAGGINGS("SELECT ${schema}.store_get_taggings($1, $2, $3, $4, $5)"),
  SCAN("SELECT ${schema}.store_scan($1, $2, $3, $4, $5, $6)"),
  SCAN_TAGGINGS("SELECT ${schema}.store_scan_taggings($1, $2, $3, $4, $5, $6, $7, $8, $9)"),
  SWAP("SELECT ${schema}.store_swap($1, $2, $3, $4, $5)"),
  PURGE("SELECT ${schema}.store_purge($1, $2, $3)"),

  BLOCKS("SELECT * FROM ${schema}.store_blocks($1, $2, $3, $4)"),
  SWAP_BLOCK("SELECT ${schema}.store_swap_block($1, $2, $3, $4)"),
  RAISE_FLOOR("SELECT ${schema}.store_raise_floor($1, $2)"),
  DROP_BLOCKS("SELECT ${schema}.store_drop_blocks($1, $2)"),

  MARK_DUE("SELECT ${schema}.store_mark_due($1, $2, $3, $4)"),
  DUE("SELECT * FROM ${schema}.store_due($1, $2)"),
  POSTPONE_DUE("SELECT ${schema}.store_postpone_due($1, $2, $3, $4)");

  private final String template;

  Sql(String template) {
    this.template = template;
  }

  String template() {
    return template;
  }
}
