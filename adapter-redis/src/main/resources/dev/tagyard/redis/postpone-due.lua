#!lua flags=allow-oom
-- KEYS: hints, hint-tokens. ARGV: the hint's id, the token that was seen, the next time or nothing.
local due, tokens = KEYS[1], KEYS[2]
local id, token, time = ARGV[1], ARGV[2], ARGV[3]
if redis.call('HGET', tokens, id) ~= token then
  return 0
elseif time == '' then
  redis.call('ZREM', due, id)
  redis.call('HDEL', tokens, id)
else
  redis.call('ZADD', due, time, id)
end
return 1
