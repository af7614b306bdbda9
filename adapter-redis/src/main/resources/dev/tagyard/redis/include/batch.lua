-- ARGV[1] is a WriteBatch: a MessagePack array of {command, index in KEYS, arguments...}.
local batch = cmsgpack.unpack(ARGV[1])

-- A script that fails is not rolled back, so this looks for whatever could fail a write.
-- Returns an error reply, or nil.
local function checkBatch()
  local types = {HSET = 'hash', HDEL = 'hash', ZADD = 'zset', ZREM = 'zset', ZREMRANGEBYLEX = 'zset'}
  for _, write in ipairs(batch) do
    local command, key = write[1], KEYS[write[2]]
    if not redis.acl_check_cmd(command, key, unpack(write, 3, math.min(#write, 4))) then
      return redis.error_reply('REFUSED this user may not run ' .. command)
    end
    local expected = types[command]
    local found = expected and redis.call('TYPE', key).ok
    if found ~= expected and found ~= 'none' then
      return redis.error_reply('REFUSED the key ' .. key .. ' is a ' .. found .. ', not a ' .. expected)
    end
  end
end

local function applyBatch()
  for _, write in ipairs(batch) do
    -- Lua cannot unpack 8,000 values. The step is even, so that no pair is split.
    local step = write[1] == 'ZREMRANGEBYLEX' and 2 or 2000
    for first = 3, math.max(#write, 3), step do
      redis.call(write[1], KEYS[write[2]], unpack(write, first, math.min(#write, first + step - 1)))
    end
  end
end
