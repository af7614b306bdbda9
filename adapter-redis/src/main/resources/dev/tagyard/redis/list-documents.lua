#!lua flags=no-writes
-- KEYS: documents, document-ids. ARGV: the two ends of the range, the limit.
local documents = {}
for index, id in ipairs(redis.call('ZRANGE', KEYS[2], ARGV[1], ARGV[2], 'BYLEX', 'LIMIT', 0, ARGV[3])) do
  documents[index] = redis.call('HGET', KEYS[1], id)
end
return documents
