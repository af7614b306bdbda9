#!lua flags=allow-oom
-- Trimming needs it, so it runs on a full server.
-- KEYS: events. ARGV: the batch, the member that it replaces.
-- include batch
if not redis.call('ZSCORE', KEYS[1], ARGV[2]) then
  return 0
end
return checkBatch() or applyBatch() or 1
