#!lua
-- KEYS: a keyspace's sorted set and hash. ARGV: the batch, the packed key, its expected value if any.
-- include value
-- include batch
if readValue(KEYS[1], KEYS[2], ARGV[2]) ~= (ARGV[3] or false) then
  return 0
end
return checkBatch() or applyBatch() or 1
