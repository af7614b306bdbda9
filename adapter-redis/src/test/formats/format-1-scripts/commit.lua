#!lua
-- Applies one commit. A script that fails is not rolled back, so whatever could fail is checked
-- before the first write. The line above makes a full or read-only server refuse it up front.
--
-- KEYS: head, counts, partitions, the tenant's other fixed keys, then partitions of scans.
-- ARGV: as read below.
local head, counts, partitions = KEYS[1], KEYS[2], KEYS[3]
local TYPES = {HSET = 'hash', HDEL = 'hash', ZADD = 'zset', ZREM = 'zset', XADD = 'stream'}

local position = 0
local function take()
  position = position + 1
  return ARGV[position]
end

local baseVersion, baseClaim = take(), take()
local channel, tenant = take(), take()
local prefixLength, fixedKeys = tonumber(take()), tonumber(take())

local problem
local found = {}
local function requireType(key, expected)
  found[key] = found[key] or redis.call('TYPE', key).ok
  if found[key] ~= 'none' and found[key] ~= expected then
    problem = 'the key ' .. key .. ' is a ' .. found[key] .. ', not a ' .. expected
  end
end

local function requirePermission(command, ...)
  if not redis.acl_check_cmd(command, ...) then
    problem = 'this user may not run ' .. command
  end
end

-- Checks.

local version, claim = unpack(redis.call('HMGET', head, 'version', 'claim'))
if (version or '') ~= baseVersion or (claim and claim ~= baseClaim) then
  return 0
end

requireType(counts, 'hash')
requireType(partitions, 'set')
requirePermission('DEL', head)
requirePermission('EXISTS', head)
requirePermission('SADD', partitions, '')
requirePermission('SREM', partitions, '')
requirePermission('HSET', head, '', '')
requirePermission('HDEL', head, '')
requirePermission('ZADD', head, '0', '')
requirePermission('ZREM', head, '')
requirePermission('XADD', head, '*', '', '')

local sums = {}
for _ = 1, tonumber(take()) do
  local tag = take()
  local entities, taggings = string.match(redis.call('HGET', counts, tag) or '0 0', '(%S+) (%S+)')
  entities = entities + take()
  taggings = taggings + take()
  sums[#sums + 1] = {tag, string.format('%d %d', entities, taggings)}
end

local writes = {}
while position < #ARGV do
  local command, key, length = take(), KEYS[tonumber(take())], tonumber(take())
  requireType(key, TYPES[command])
  writes[#writes + 1] = {command, key, position + 1, position + length}
  position = position + length
end

if problem then
  return redis.error_reply('REFUSED ' .. problem)
end

-- Writes. Events come first: a log that is ahead of its head fails the very first one.

for _, write in ipairs(writes) do
  local command, key, first, last = unpack(write)
  if key == head then
    redis.call('DEL', head)
  end
  redis.call(command, key, unpack(ARGV, first, last))
end

for _, sum in ipairs(sums) do
  if sum[2] == '0 0' then
    redis.call('HDEL', counts, sum[1])
  else
    redis.call('HSET', counts, sum[1], sum[2])
  end
end

for index = fixedKeys + 1, #KEYS do
  local key = KEYS[index]
  local exists = redis.call('EXISTS', key) == 1
  if exists ~= (found[key] ~= 'none') then
    redis.call(exists and 'SADD' or 'SREM', partitions, string.sub(key, prefixLength + 1))
  end
end

-- A wake-up is only a hint, so a user without the channel still commits.
if writes[1][1] == 'XADD' then
  redis.pcall('PUBLISH', channel, tenant)
end
return 1
