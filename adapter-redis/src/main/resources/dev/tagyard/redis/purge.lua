#!lua flags=allow-oom
-- KEYS: head, then every other key that a tenant can have. ARGV: the head's version.
-- UNLINK frees large keys in the background, so this is quick at any size.
-- include head
if readHead(KEYS[1]) ~= ARGV[1] then
  return 0
end
return redis.call('UNLINK', unpack(KEYS))
