-- The store's operations. They are functions so that each can carry its own lock timeout and
-- planner settings, which a session behind a pooler cannot. Every statement has one right plan, a
-- walk of one index, and the settings rule out the others: a plan that was cached while a table
-- was empty is still right when it holds millions of rows.
--
-- Each call looks its tenant's number up by name, so no node holds one that an erasure outdates.
-- Opening a store installs these again if their text has changed, as it does with the schema's name.

CREATE OR REPLACE FUNCTION ${schema}.store_head(tenant_name text)
RETURNS TABLE (version text, head text, claim text) STABLE LANGUAGE plpgsql ${lookups} AS $$
BEGIN
  RETURN QUERY SELECT t.version, t.head, t.claim FROM ${schema}.store_tenants t WHERE name = tenant_name;
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_swap_claim(tenant_name text, expected text, replacement text)
RETURNS TABLE (version text, head text, claim text) LANGUAGE plpgsql ${lookups} AS $$
BEGIN
  RETURN QUERY UPDATE ${schema}.store_tenants t
  SET claim = CASE WHEN t.claim IS NOT DISTINCT FROM expected THEN replacement ELSE t.claim END
  WHERE name = tenant_name AND t.version <> '' RETURNING t.version, t.head, t.claim;
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_tenant_names(after text, most bigint)
RETURNS SETOF text STABLE LANGUAGE plpgsql ${scans} AS $$
BEGIN
  RETURN QUERY SELECT name FROM ${schema}.store_tenants WHERE name > after AND version <> '' ORDER BY name LIMIT most;
END $$;

-- Locks the tenant and returns its number, which is given out if it has none. The lock is an update,
-- so that a purge that waits for it cannot go on with an older snapshot, at any isolation level.
CREATE OR REPLACE FUNCTION ${schema}.store_register(tenant_name text) RETURNS integer
LANGUAGE plpgsql ${lookups} AS $$
DECLARE
  tenant_id integer;
BEGIN
  LOOP
    UPDATE ${schema}.store_tenants SET sequence = sequence WHERE name = tenant_name RETURNING id INTO tenant_id;
    EXIT WHEN FOUND;
    INSERT INTO ${schema}.store_tenants (name) VALUES (tenant_name) ON CONFLICT (name) DO NOTHING;
  END LOOP;
  RETURN tenant_id;
END $$;

-- Replaces the head, which locks the tenant. It returns the tenant's number, or null on a conflict.
CREATE OR REPLACE FUNCTION ${schema}.store_advance(
  tenant_name text, base_version text, base_claim text, next_version text, next_head text, next_sequence bigint
) RETURNS integer LANGUAGE plpgsql ${lookups} AS $$
DECLARE
  tenant_id integer;
BEGIN
  IF base_version = '' THEN
    PERFORM ${schema}.store_register(tenant_name);
  END IF;
  UPDATE ${schema}.store_tenants SET version = next_version, claim = NULL, head = next_head, sequence = next_sequence
  WHERE name = tenant_name AND version = base_version AND (claim IS NULL OR claim = base_claim)
  RETURNING id INTO tenant_id;
  RETURN tenant_id;
END $$;

-- Makes a commit's writes. It is strict, so after a conflict it is not run, and returns null.
-- Each table's arrays hold its insertions, then its puts, then its deletions; the two numbers say
-- where the first two end. A statement with no rows is skipped, since even that one costs time.
CREATE OR REPLACE FUNCTION ${schema}.store_write(
  tenant_id integer,
  entry_inserts integer, entry_puts integer, keyspaces smallint[], keys bytea[], entry_values text[],
  tagging_inserts integer, tagging_puts integer, types text[], ids text[], tags bytea[], taggers bytea[],
  entities bytea[], active boolean[], times bytea[], tagging_values text[],
  lasts bigint[], blocks bytea[]
) RETURNS boolean STRICT LANGUAGE plpgsql ${lookups} AS $$
DECLARE
  doomed tid[];
  deleted integer;
BEGIN
  IF entry_inserts > 0 THEN
    INSERT INTO ${schema}.store_entries (tenant, keyspace, key, value)
    SELECT tenant_id, unnest(keyspaces[:entry_inserts]), unnest(keys[:entry_inserts]), unnest(entry_values[:entry_inserts]);
  END IF;
  IF entry_puts > entry_inserts THEN
    INSERT INTO ${schema}.store_entries (tenant, keyspace, key, value)
    SELECT tenant_id, unnest(keyspaces[entry_inserts + 1:entry_puts]), unnest(keys[entry_inserts + 1:entry_puts]),
      unnest(entry_values[entry_inserts + 1:entry_puts])
    ON CONFLICT (tenant, keyspace, key) DO UPDATE SET value = excluded.value;
  END IF;
  -- Rows are found by a subquery for each key, since a join could become a walk of the whole
  -- tenant. A swap may move a row between its being found and deleted; then it is found again.
  WHILE cardinality(keys) > entry_puts LOOP
    doomed := ARRAY(
      SELECT stored.ctid FROM unnest(keyspaces[entry_puts + 1:], keys[entry_puts + 1:]) AS given (keyspace, key),
        LATERAL (SELECT ctid FROM ${schema}.store_entries e
          WHERE e.tenant = tenant_id AND e.keyspace = given.keyspace AND e.key = given.key LIMIT 1) stored);
    DELETE FROM ${schema}.store_entries WHERE ctid = ANY (doomed);
    GET DIAGNOSTICS deleted = ROW_COUNT;
    EXIT WHEN deleted = cardinality(doomed);
  END LOOP;

  IF tagging_inserts > 0 THEN
    INSERT INTO ${schema}.store_taggings (tenant, entity_type, entity_id, tag, tagger, entity, is_active, applied, value)
    SELECT tenant_id, unnest(types[:tagging_inserts]), unnest(ids[:tagging_inserts]), unnest(tags[:tagging_inserts]),
      unnest(taggers[:tagging_inserts]), unnest(entities[:tagging_inserts]), unnest(active[:tagging_inserts]),
      unnest(times[:tagging_inserts]), unnest(tagging_values[:tagging_inserts]);
  END IF;
  IF tagging_puts > tagging_inserts THEN
    INSERT INTO ${schema}.store_taggings (tenant, entity_type, entity_id, tag, tagger, entity, is_active, applied, value)
    SELECT tenant_id, * FROM unnest(types, ids, tags, taggers, entities, active, times, tagging_values)
    OFFSET tagging_inserts LIMIT tagging_puts - tagging_inserts
    ON CONFLICT (tenant, entity_type, entity_id, tag, tagger)
    DO UPDATE SET is_active = excluded.is_active, applied = excluded.applied, value = excluded.value;
  END IF;
  IF cardinality(ids) > tagging_puts THEN
    DELETE FROM ${schema}.store_taggings WHERE ctid = ANY (ARRAY(
      SELECT (SELECT ctid FROM ${schema}.store_taggings g WHERE g.tenant = tenant_id
        AND (g.entity_type, g.entity_id, g.tag, g.tagger) = (given.type, given.id, given.tag, given.tagger))
      FROM (SELECT * FROM unnest(types, ids, tags, taggers) OFFSET tagging_puts) AS given (type, id, tag, tagger)));
  END IF;

  IF cardinality(lasts) > 0 THEN
    INSERT INTO ${schema}.store_events (tenant, last, block) SELECT tenant_id, unnest(lasts), unnest(blocks);
  END IF;
  RETURN true;
END $$;

-- A value or null for each key, in the keys' order.
CREATE OR REPLACE FUNCTION ${schema}.store_get(tenant_name text, space smallint, keys bytea[])
RETURNS text[] STABLE LANGUAGE plpgsql ${lookups} AS $$
BEGIN
  RETURN ARRAY(
    SELECT (SELECT value FROM ${schema}.store_entries e
      WHERE e.tenant = ${tenant} AND e.keyspace = space AND e.key = given.key)
    FROM unnest(keys) AS given (key));
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_get_taggings(
  tenant_name text, types text[], ids text[], tags bytea[], taggers bytea[]
) RETURNS text[] STABLE LANGUAGE plpgsql ${lookups} AS $$
BEGIN
  RETURN ARRAY(
    SELECT (SELECT value FROM ${schema}.store_taggings g WHERE g.tenant = ${tenant}
      AND (g.entity_type, g.entity_id, g.tag, g.tagger) = (given.type, given.id, given.tag, given.tagger))
    FROM unnest(types, ids, tags, taggers) AS given (type, id, tag, tagger));
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_scan(
  tenant_name text, space smallint, descending boolean, most integer, low bytea, high bytea
) RETURNS bytea[] STABLE LANGUAGE plpgsql ${scans} AS $$
BEGIN
  IF descending THEN
    RETURN ARRAY(SELECT key FROM ${schema}.store_entries
      WHERE tenant = ${tenant} AND keyspace = space AND key >= low AND key < high ORDER BY key DESC LIMIT most);
  END IF;
  RETURN ARRAY(SELECT key FROM ${schema}.store_entries
    WHERE tenant = ${tenant} AND keyspace = space AND key >= low AND key < high ORDER BY key LIMIT most);
END $$;

-- TaggingIndex writes a branch for each index, and explains the parameters.
CREATE OR REPLACE FUNCTION ${schema}.store_scan_taggings(
  tenant_name text, space smallint, descending boolean, most integer, prefix bytea,
  low_middle bytea, low_last bytea, high_middle bytea, high_last bytea
) RETURNS bytea[] STABLE LANGUAGE plpgsql ${scans} AS $$
BEGIN
  CASE ${taggingScans} END CASE;
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_swap(
  tenant_name text, space smallint, packed bytea, expected text, replacement text
) RETURNS boolean LANGUAGE plpgsql ${lookups} AS $$
DECLARE
  tenant_id integer;
  swapped boolean;
BEGIN
  IF expected IS NULL THEN
    tenant_id := ${schema}.store_register(tenant_name);
    INSERT INTO ${schema}.store_entries (tenant, keyspace, key, value)
    VALUES (tenant_id, space, packed, replacement) ON CONFLICT DO NOTHING;
    RETURN FOUND;
  ELSIF replacement IS NOT NULL THEN
    UPDATE ${schema}.store_entries SET value = replacement
    WHERE tenant = ${tenant} AND keyspace = space AND key = packed AND value = expected;
    RETURN FOUND;
  END IF;
  -- No purge visits a tenant that has no head, so its name goes with its last entry.
  UPDATE ${schema}.store_tenants SET sequence = sequence WHERE name = tenant_name AND version = ''
  RETURNING id INTO tenant_id;
  DELETE FROM ${schema}.store_entries
  WHERE tenant = ${tenant} AND keyspace = space AND key = packed AND value = expected;
  swapped := FOUND;
  IF tenant_id IS NOT NULL THEN
    DELETE FROM ${schema}.store_tenants WHERE id = tenant_id
      AND NOT EXISTS (SELECT FROM ${schema}.store_entries WHERE tenant = tenant_id);
  END IF;
  RETURN swapped;
END $$;

-- One snapshot holds the floor and the blocks. With no block, one row holds just the floor.
CREATE OR REPLACE FUNCTION ${schema}.store_blocks(tenant_name text, after bigint, through bigint, most integer)
RETURNS TABLE (floor bigint, last bigint, block bytea) STABLE LANGUAGE plpgsql ${scans} AS $$
BEGIN
  RETURN QUERY SELECT t.trimmed_through, stored.* FROM ${schema}.store_tenants t LEFT JOIN LATERAL (
    SELECT e.last, e.block FROM ${schema}.store_events e
    WHERE e.tenant = t.id AND e.last > after AND e.last <= through ORDER BY e.last LIMIT most) stored ON true
  WHERE t.name = tenant_name;
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_swap_block(tenant_name text, block_last bigint, expected bytea, replacement bytea)
RETURNS boolean LANGUAGE plpgsql ${lookups} AS $$
BEGIN
  UPDATE ${schema}.store_events SET block = replacement WHERE tenant = ${tenant} AND last = block_last AND block = expected;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_raise_floor(tenant_name text, through bigint)
RETURNS boolean LANGUAGE plpgsql ${lookups} AS $$
BEGIN
  UPDATE ${schema}.store_tenants SET trimmed_through = least(through, sequence)
  WHERE name = tenant_name AND trimmed_through < through;
  RETURN FOUND;
END $$;

-- Deletes some of the blocks at or below the floor, and says whether it found any. One that a
-- redaction has just moved is missed, and found by the next call.
CREATE OR REPLACE FUNCTION ${schema}.store_drop_blocks(tenant_name text, most integer)
RETURNS boolean LANGUAGE plpgsql ${scans} AS $$
DECLARE
  doomed tid[] := ARRAY(
    SELECT ctid FROM ${schema}.store_events WHERE tenant = ${tenant}
      AND last <= (SELECT trimmed_through FROM ${schema}.store_tenants WHERE name = tenant_name)
    ORDER BY last LIMIT most);
BEGIN
  DELETE FROM ${schema}.store_events WHERE ctid = ANY (doomed);
  RETURN cardinality(doomed) > 0;
END $$;

-- The lock keeps swaps from adding entries meanwhile. Raising the floor keeps gaps from the log's readers.
CREATE OR REPLACE FUNCTION ${schema}.store_purge(tenant_name text, head_version text, most integer)
RETURNS boolean LANGUAGE plpgsql ${scans} AS $$
DECLARE
  tenant_id integer;
BEGIN
  SELECT id INTO tenant_id FROM ${schema}.store_tenants
  WHERE name = tenant_name AND version = head_version AND version <> '' FOR UPDATE;
  IF NOT FOUND THEN
    RETURN true;
  END IF;
  UPDATE ${schema}.store_tenants SET trimmed_through = sequence WHERE id = tenant_id;
  DELETE FROM ${schema}.store_events WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM ${schema}.store_events WHERE tenant = tenant_id LIMIT most));
  DELETE FROM ${schema}.store_taggings WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM ${schema}.store_taggings WHERE tenant = tenant_id LIMIT most));
  DELETE FROM ${schema}.store_entries WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM ${schema}.store_entries WHERE tenant = tenant_id LIMIT most));
  DELETE FROM ${schema}.store_tenants WHERE id = tenant_id
    AND NOT EXISTS (SELECT FROM ${schema}.store_events WHERE tenant = tenant_id)
    AND NOT EXISTS (SELECT FROM ${schema}.store_taggings WHERE tenant = tenant_id)
    AND NOT EXISTS (SELECT FROM ${schema}.store_entries WHERE tenant = tenant_id);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_mark_due(tenant_name text, task_name text, next_token text, due timestamptz)
RETURNS boolean LANGUAGE plpgsql ${lookups} AS $$
BEGIN
  INSERT INTO ${schema}.store_hints AS h (tenant, task, token, due_at) VALUES (tenant_name, task_name, next_token, due)
  ON CONFLICT (tenant, task) DO UPDATE SET token = excluded.token, due_at = least(h.due_at, excluded.due_at);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION ${schema}.store_due(until timestamptz, most bigint)
RETURNS SETOF ${schema}.store_hints STABLE LANGUAGE plpgsql ${scans} AS $$
BEGIN
  RETURN QUERY SELECT * FROM ${schema}.store_hints WHERE due_at <= until ORDER BY due_at LIMIT most;
END $$;

-- Moves a hint that has not been marked since it was seen, or deletes it if there is no next time.
CREATE OR REPLACE FUNCTION ${schema}.store_postpone_due(tenant_name text, task_name text, seen_token text, due timestamptz)
RETURNS boolean LANGUAGE plpgsql ${lookups} AS $$
BEGIN
  IF due IS NULL THEN
    DELETE FROM ${schema}.store_hints WHERE tenant = tenant_name AND task = task_name AND token = seen_token;
  ELSE
    UPDATE ${schema}.store_hints SET due_at = due WHERE tenant = tenant_name AND task = task_name AND token = seen_token;
  END IF;
  RETURN FOUND;
END $$;
