#!lua flags=no-writes
-- KEYS: hints, hint-tokens. ARGV: the latest time, the limit. Returns each hint's id, time and token.
local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[2], 'WITHSCORES')
local hints = {}
for index = 1, #due, 2 do
  hints[#hints + 1] = {due[index], tonumber(due[index + 1]), redis.call('HGET', KEYS[2], due[index])}
end
return hints
