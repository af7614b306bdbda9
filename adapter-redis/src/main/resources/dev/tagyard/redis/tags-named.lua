#!lua flags=no-writes
-- KEYS: tag-names, tags. ARGV: names.
local tags = {}
for _, id in ipairs(redis.call('HMGET', KEYS[1], unpack(ARGV))) do
  if id then
    tags[#tags + 1] = redis.call('HGET', KEYS[2], id)
  end
end
return tags
