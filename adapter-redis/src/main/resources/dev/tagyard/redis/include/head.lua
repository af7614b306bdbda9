-- A head is its version, its claim and the rest, with a zero byte between them.
-- Returns those three, or nil if the key is missing or empty.
local function readHead(key)
  return string.match(redis.call('GET', key) or '', '^(%Z*)%z(%Z*)%z(.*)$')
end
