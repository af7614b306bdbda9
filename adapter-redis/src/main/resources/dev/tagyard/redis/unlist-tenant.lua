#!lua flags=allow-oom
-- KEYS: tenant-list, tenant-tokens. ARGV: the tenant, the token that was seen or nothing.
if (redis.call('HGET', KEYS[2], ARGV[1]) or '') ~= ARGV[2] then
  return 0
end
redis.call('HDEL', KEYS[2], ARGV[1])
return redis.call('ZREM', KEYS[1], ARGV[1])
