#!lua flags=no-writes
-- KEYS: events, event-floor. ARGV: the sequence to read after, the last to read, the limit.
-- Returns the floor and the blocks as of one instant.
return {
  redis.call('GET', KEYS[2]) or '0',
  redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], ARGV[2], 'BYSCORE', 'LIMIT', 0, ARGV[3]),
}
