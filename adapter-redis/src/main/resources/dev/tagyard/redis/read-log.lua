#!lua flags=no-writes
-- KEYS: log, floor. ARGV: the sequence to read after, the limit.
-- A Stream skips trimmed entries in silence, so the floor is read in the same instant.
return {
  redis.call('GET', KEYS[2]) or '0',
  redis.call('XRANGE', KEYS[1], '(' .. ARGV[1] .. '-0', '+', 'COUNT', ARGV[2]),
}
