/** Tagyard's store on Redis and Valkey. */
module dev.tagyard.redis {
  requires transitive dev.tagyard.port;
  requires transitive io.vertx.core;
  requires io.netty.handler;
  requires io.vertx.redis.client;
  // Optional for Vert.x, but needed for its JSON types.
  requires com.fasterxml.jackson.core;

  exports dev.tagyard.redis;
}
