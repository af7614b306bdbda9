#!lua
-- KEYS: head, permits. ARGV: the token of a first commit. With a head, that commit will conflict.
if redis.call('EXISTS', KEYS[1]) == 1 then
  return 0
end
return redis.call('SADD', KEYS[2], ARGV[1])
