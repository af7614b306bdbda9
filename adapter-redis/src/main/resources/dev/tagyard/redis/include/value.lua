-- Returns a key's value, or false. It is in the hash, or follows the key in the sorted set.
local function readValue(sortedSet, hash, key)
  local value = redis.call('HGET', hash, key)
  if value then
    return value
  end
  local member = redis.call('ZRANGE', sortedSet, '[' .. key, '(' .. key .. '\255', 'BYLEX')[1]
  return member ~= nil and string.sub(member, #key + 1)
end
