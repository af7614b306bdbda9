#!lua flags=allow-oom
-- Removes some partitions of a tenant, and with the last of them its fixed keys.
-- KEYS: head, counts, partitions, the tenant's other fixed keys, then partitions of scans.
-- ARGV: the head's version, the length of the keys' prefix, how many keys are fixed.
-- Returns 1 once the head no longer has that version.
local head, partitions = KEYS[1], KEYS[3]
local version, prefixLength, fixedKeys = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
if redis.call('HGET', head, 'version') ~= version then
  return 1
end
for index = fixedKeys + 1, #KEYS do
  redis.call('UNLINK', KEYS[index])
  redis.call('SREM', partitions, string.sub(KEYS[index], prefixLength + 1))
end
if redis.call('EXISTS', partitions) == 1 then
  return 0
end
redis.call('UNLINK', unpack(KEYS, 1, fixedKeys))
return 1
