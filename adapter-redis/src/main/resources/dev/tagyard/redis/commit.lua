#!lua
-- Applies one commit. The line above makes a full or read-only server refuse it up front.
-- KEYS: head, permits, the batch's other keys. ARGV: the batch, then as named below.
-- Returns 1 if it was applied, 0 for a conflict, and -1 for a first commit that has no permit.
-- include head
-- include batch
local baseVersion, baseClaim, permit, channel, tenant = unpack(ARGV, 2)

local version, claim = readHead(KEYS[1])
if (version or '') ~= baseVersion or (version and claim ~= '' and claim ~= baseClaim) then
  return 0
end
if not version and redis.call('SISMEMBER', KEYS[2], permit) == 0 then
  return -1
end
local refusal = checkBatch()
if refusal then
  return refusal
end

applyBatch()
-- A commit without events names no channel. A user who may not publish still commits.
if channel ~= '' then
  redis.pcall('PUBLISH', channel, tenant)
end
return 1
