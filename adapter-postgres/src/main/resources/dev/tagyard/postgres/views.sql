-- Views for users' own queries; Tagyard reads none of them. A keyspace's number is Keyspace's, and a
-- field's position is RecordCodec's. Each view is a join, so none can be written through.

CREATE FUNCTION store_field(value text, number integer) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN nullif(split_part(value, chr(31), number), '');

CREATE FUNCTION store_items(value text, number integer) RETURNS text[] IMMUTABLE PARALLEL SAFE
RETURN string_to_array(split_part(value, chr(31), number), chr(10));

-- Seconds and milliseconds are added apart, since a float would round a far date.
CREATE FUNCTION store_time(value text, number integer) RETURNS timestamptz STABLE PARALLEL SAFE
RETURN to_timestamp(store_field(value, number)::bigint / 1000)
  + store_field(value, number)::bigint % 1000 * interval '1 millisecond';

CREATE VIEW tags AS
SELECT t.name AS tenant,
  e.tag_id,
  coalesce(store_field(e.value, 1), 'custom') AS kind,
  store_field(e.value, 2) AS name,
  store_field(e.value, 3) AS label,
  substr(store_field(e.value, 4), 2) AS description,
  store_field(e.value, 5) AS color,
  store_items(e.value, 6) AS entity_types,
  substr(store_field(e.value, 7), 2) AS group_name,
  store_field(e.value, 8) AS activate_after,
  store_field(e.value, 9) AS active_for,
  coalesce(store_field(e.value, 10), 'remove') AS on_end,
  store_items(e.value, 11) AS aliases,
  coalesce(store_field(e.value, 12), 'live') AS status,
  store_field(e.value, 13) AS merging_into,
  coalesce(store_field(e.value, 14), '{}') AS metadata,
  store_time(e.value, 15) AS created_at
FROM store_tenants t JOIN store_entries e ON e.tenant = t.id AND e.keyspace = 1;

CREATE VIEW tag_names AS
SELECT t.name AS tenant,
  store_first_text(e.key) COLLATE "C" AS name,
  store_tag_id(store_after_text(e.key)) COLLATE "C" AS tag_id,
  e.keyspace = 8 AS is_alias
FROM store_tenants t JOIN store_entries e ON e.tenant = t.id AND e.keyspace IN (7, 8);

-- A tag's id is taken from the tag's own row, so that a condition on tag_id can use an index.
CREATE VIEW tag_counts AS
SELECT t.name AS tenant,
  tag.tag_id,
  store_field(e.value, 1)::bigint AS entities,
  store_field(e.value, 2)::bigint AS taggings
FROM store_tenants t
JOIN store_entries e ON e.tenant = t.id AND e.keyspace = 3
JOIN store_entries tag ON tag.keyspace = 1 AND tag.key = e.key
  AND tag.tenant IN (t.id, (SELECT id FROM store_tenants WHERE name = '_system'));

-- The condition on applied always holds. It lets a search by tag use that partial index.
CREATE VIEW taggings AS
SELECT t.name AS tenant,
  g.entity_type,
  g.entity_id,
  tag.tag_id,
  store_first_text(g.tagger) COLLATE "C" AS tagger,
  coalesce(store_field(g.value, 1), 'active') AS status,
  store_time(g.value, 2) AS applied_at,
  store_time(g.value, 3) AS starts_at,
  store_time(g.value, 4) AS ends_at,
  CASE WHEN g.is_active THEN store_time(g.value, 4)
    WHEN store_field(g.value, 1) = 'pending' THEN store_time(g.value, 3) END AS due_at,
  coalesce(store_field(g.value, 5), 'remove') AS on_end,
  coalesce(store_field(g.value, 6), '{}') AS metadata
FROM store_tenants t
JOIN store_taggings g ON g.tenant = t.id AND g.applied > ''
JOIN store_entries tag ON tag.keyspace = 1 AND tag.key = g.tag
  AND tag.tenant IN (t.id, (SELECT id FROM store_tenants WHERE name = '_system'));

-- A tally is a tag's ULID, and then its active and stored taggings unless both are 1.
CREATE VIEW entities AS
SELECT t.name AS tenant,
  store_first_text(e.key) COLLATE "C" AS entity_type,
  store_first_text(store_after_text(e.key)) COLLATE "C" AS entity_id,
  EXISTS (SELECT FROM unnest(store_items(e.value, 1)) tally WHERE split_part(tally, ' ', 2) <> '0') AS is_tagged,
  ARRAY(SELECT 'tag_' || split_part(tally, ' ', 1) FROM unnest(store_items(e.value, 1)) tally) AS tag_ids,
  ARRAY(SELECT split_part(tally || ' 1 1', ' ', 2)::integer FROM unnest(store_items(e.value, 1)) tally) AS active_taggings,
  ARRAY(SELECT split_part(tally || ' 1 1', ' ', 3)::integer FROM unnest(store_items(e.value, 1)) tally) AS stored_taggings,
  store_field(e.value, 2) AS state,
  store_items(e.value, 3) AS holding_rules,
  store_time(e.value, 4) AS due_at,
  store_time(e.value, 5) AS updated_at,
  store_field(e.value, 6) AS latest_event_id
FROM store_tenants t JOIN store_entries e ON e.tenant = t.id AND e.keyspace = 4;
