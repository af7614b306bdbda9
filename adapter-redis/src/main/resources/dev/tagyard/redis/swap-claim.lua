#!lua
-- KEYS: head. ARGV: the expected claim and the next, each empty for none. Returns the head.
-- include head
local version, claim, rest = readHead(KEYS[1])
if version and claim == ARGV[1] then
  redis.call('SET', KEYS[1], version .. '\0' .. ARGV[2] .. '\0' .. rest)
end
return redis.call('GET', KEYS[1])
