/** Tagyard's store on PostgreSQL. */
module dev.tagyard.postgres {
  requires transitive dev.tagyard.port;
  requires transitive io.vertx.core;
  requires io.vertx.sql.client;
  requires io.vertx.sql.client.pg;
  // Optional for the driver, but needed for password authentication.
  requires com.ongres.scram.client;

  exports dev.tagyard.postgres;
}
