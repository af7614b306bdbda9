#!lua flags=allow-oom
-- It frees memory, so it runs on a full server.
-- KEYS: head, events, event-floor. ARGV: the last sequence to drop.
-- include head
local head, events, floor, through = KEYS[1], KEYS[2], KEYS[3], ARGV[1]
if not readHead(head) or tonumber(through) <= tonumber(redis.call('GET', floor) or 0) then
  return 0
end
redis.call('SET', floor, through)
return redis.call('ZREMRANGEBYSCORE', events, '-inf', through)
