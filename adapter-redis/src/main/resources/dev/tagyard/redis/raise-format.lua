#!lua flags=allow-oom
-- KEYS: format. ARGV: the format that the data has reached. A slower node never lowers it.
if tonumber(ARGV[1]) > tonumber(redis.call('GET', KEYS[1]) or 0) then
  redis.call('SET', KEYS[1], ARGV[1])
end
return redis.call('GET', KEYS[1])
