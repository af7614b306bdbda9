#!lua flags=no-writes
-- KEYS: a keyspace's sorted set and hash. ARGV: packed keys. Returns a value or null for each.
-- include value
local values = {}
for index, key in ipairs(ARGV) do
  values[index] = readValue(KEYS[1], KEYS[2], key)
end
return values
