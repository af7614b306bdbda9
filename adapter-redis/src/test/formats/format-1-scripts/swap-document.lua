#!lua
-- KEYS: documents, document-ids. ARGV: the id, then the document before and after, each empty for none.
local documents, ids = KEYS[1], KEYS[2]
local id, before, after = ARGV[1], ARGV[2], ARGV[3]

local function versionOf(document)
  return document ~= '' and cjson.decode(document).version
end

if versionOf(redis.call('HGET', documents, id) or '') ~= versionOf(before) then
  return 0
elseif after == '' then
  redis.call('ZREM', ids, id)
  redis.call('HDEL', documents, id)
else
  redis.call('HSET', documents, id, after)
  redis.call('ZADD', ids, 0, id)
end
return 1
