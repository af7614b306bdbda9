package dev.tagyard.postgres;

/**
 * The statements of an open store. Each is a transaction of its own, and names its schema. The
 * functions are in {@code functions.sql}.
 */
enum Sql {
  HEAD("SELECT version, head, claim FROM ${schema}.store_tenants WHERE name = $1"),
  SWAP_CLAIM(
      """
      UPDATE ${schema}.store_tenants SET claim = CASE WHEN claim IS NOT DISTINCT FROM $2 THEN $3 ELSE claim END
      WHERE name = $1 AND version <> '' RETURNING version, head, claim"""),
  TENANTS(
      "SELECT name FROM ${schema}.store_tenants WHERE name > $1 AND version <> '' ORDER BY name LIMIT $2"),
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
  RAISE_FLOOR(
      """
      UPDATE ${schema}.store_tenants SET trimmed_through = least($2, sequence)
      WHERE name = $1 AND trimmed_through < $2"""),
  DROP_BLOCKS("SELECT ${schema}.store_drop_blocks($1, $2)"),

  MARK_DUE(
      """
      INSERT INTO ${schema}.store_hints AS t (tenant, chore, token, due_at) VALUES ($1, $2, $3, $4)
      ON CONFLICT (tenant, chore)
      DO UPDATE SET token = excluded.token, due_at = least(t.due_at, excluded.due_at)"""),
  DUE(
      """
      SELECT tenant, chore, due_at, token FROM ${schema}.store_hints
      WHERE due_at <= $1 ORDER BY due_at LIMIT $2"""),
  MOVE_HINT(
      "UPDATE ${schema}.store_hints SET due_at = $4 WHERE tenant = $1 AND chore = $2 AND token = $3"),
  DELETE_HINT("DELETE FROM ${schema}.store_hints WHERE tenant = $1 AND chore = $2 AND token = $3");

  private final String template;

  Sql(String template) {
    this.template = template;
  }

  String template() {
    return template;
  }
}
