/** Tagyard's store on PostgreSQL. */
@SuppressWarnings({"requires-automatic", "exports"}) // pgjdbc is automatic, and Vert.x is optional.
module dev.tagyard.postgres {
  requires transitive dev.tagyard.port;
  requires transitive java.sql;
  requires org.postgresql.jdbc;
  requires static io.vertx.core;
  requires static io.vertx.sql.client;
  requires static io.vertx.sql.client.pg;

  exports dev.tagyard.postgres;
}
