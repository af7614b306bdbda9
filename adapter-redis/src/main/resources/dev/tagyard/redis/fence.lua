#!lua flags=allow-oom
-- Renames keys of format 1, and leaves an empty value of another type under each old name. The
-- commands of a format-1 node then fail with WRONGTYPE. If the first key is a string, this has run.
-- KEYS: pairs of an old name and a new one. ARGV: for each pair, SET or SADD, to make that value.
if redis.call('TYPE', KEYS[1]).ok == 'string' then
  return 0
end
for index, command in ipairs(ARGV) do
  local old, new = KEYS[2 * index - 1], KEYS[2 * index]
  if redis.call('EXISTS', old) == 1 then
    redis.call('RENAME', old, new)
  end
  redis.call(command, old, '')
end
return 1
