#!lua
-- KEYS: due, due-tokens. ARGV: the hint's id, time and token.
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
return redis.call('ZADD', KEYS[1], 'LT', ARGV[2], ARGV[1])
