#!lua flags=allow-oom
-- It frees memory, so it runs on a full server.
-- KEYS: head, log, floor. ARGV: the last sequence to drop.
local head, log, floor, through = KEYS[1], KEYS[2], KEYS[3], ARGV[1]
if redis.call('EXISTS', head) == 0 or tonumber(through) <= tonumber(redis.call('GET', floor) or 0) then
  return 0
end
redis.call('SET', floor, through)
return redis.call('XTRIM', log, 'MINID', through .. '-1')
