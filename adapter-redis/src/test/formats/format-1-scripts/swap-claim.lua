#!lua
-- KEYS: head. ARGV: the expected claim and the next, each empty for none.
local head, expected, wanted = KEYS[1], ARGV[1], ARGV[2]
local version, claim = unpack(redis.call('HMGET', head, 'version', 'claim'))
if version and (claim or '') == expected then
  if wanted == '' then
    redis.call('HDEL', head, 'claim')
  else
    redis.call('HSET', head, 'claim', wanted)
  end
end
redis.setresp(3)
return redis.call('HGETALL', head)
