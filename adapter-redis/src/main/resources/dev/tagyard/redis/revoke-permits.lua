#!lua flags=allow-oom
-- KEYS: head, permits. Returns 1 if there is no head: no first commit under way can then make one.
-- include head
if readHead(KEYS[1]) then
  return 0
end
redis.call('DEL', KEYS[2])
return 1
