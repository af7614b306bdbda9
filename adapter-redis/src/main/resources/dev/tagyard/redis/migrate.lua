#!lua flags=allow-oom
-- Removes entries of format 1, and writes what replaces them. If they are gone, another node has
-- done this, and may have written newer data since. It frees memory, so it runs on a full server.
-- KEYS: the old key, the batch's keys. ARGV: the batch, a command that removes, its arguments.
-- include batch
local refusal = checkBatch()
if refusal then
  return refusal
end
if redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3)) > 0 then
  applyBatch()
end
return 1
