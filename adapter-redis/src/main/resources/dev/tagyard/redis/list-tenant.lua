#!lua
-- KEYS: tenant-list, tenant-tokens. ARGV: the tenant, the token of its first commit.
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
return redis.call('ZADD', KEYS[1], 0, ARGV[1])
