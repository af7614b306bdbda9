/** Tagyard's store on Redis 7 and Valkey. Start from {@link dev.tagyard.redis.RedisStore}. */
@NullMarked
package dev.tagyard.redis;

import org.jspecify.annotations.NullMarked;
