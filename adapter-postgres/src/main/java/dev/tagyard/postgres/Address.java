package dev.tagyard.postgres;

import java.util.regex.Pattern;

/**
 * Where a store is.
 *
 * @param database its name in messages, which holds no password
 */
record Address(String database, String schema) {
  static final String DEFAULT_SCHEMA = "tagyard";
  static final String INVALID_SCHEMA =
      "invalid schema; use 1-63 of a-z 0-9 _, not starting with a digit";

  private static final Pattern SCHEMA = Pattern.compile("[a-z_][a-z0-9_]{0,62}");

  static boolean isSchema(String name) {
    return SCHEMA.matcher(name).matches();
  }

  /** Puts the schema's name in place of each <code>${schema}</code>. */
  String qualify(String sql) {
    return sql.replace("${schema}", '"' + schema + '"');
  }

  @Override
  public String toString() {
    return database;
  }
}
