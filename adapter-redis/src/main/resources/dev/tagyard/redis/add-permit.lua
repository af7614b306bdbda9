#!lua
-- KEYS: head, permits. ARGV: the token of a first commit. With a head, that commit will conflict.
-- include head
if readHead(KEYS[1]) then
  return 0
end
return redis.call('SADD', KEYS[2], ARGV[1])
