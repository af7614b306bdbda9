CREATE TABLE store_format (version integer PRIMARY KEY);
DO $step$ BEGIN
-- Format 1. Text sorts by bytes, as in every store. JSON is kept as text, because jsonb would
-- rewrite it. There are no foreign keys: a commit is checked whole before it is sent.

CREATE TABLE tenants (
  tenant           text COLLATE "C" PRIMARY KEY,
  version          text COLLATE "C" NOT NULL,
  sequence         bigint NOT NULL,
  clock            timestamptz NOT NULL,
  due_at           timestamptz,
  tag_count        bigint NOT NULL,
  catalog_version  text COLLATE "C" NOT NULL,
  settings_version text COLLATE "C" NOT NULL,
  phase            text COLLATE "C" NOT NULL,
  claim            text COLLATE "C",
  trimmed_through  bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 50);
COMMENT ON TABLE tenants IS 'Each tenant''s head. Every commit replaces it, if its version is still the one expected.';

CREATE TABLE tags (
  tenant         text COLLATE "C" NOT NULL,
  tag_id         text COLLATE "C" NOT NULL,
  kind           text COLLATE "C" NOT NULL,
  name           text COLLATE "C" NOT NULL,
  label          text COLLATE "C" NOT NULL,
  description    text COLLATE "C",
  color          text COLLATE "C",
  entity_types   text[] COLLATE "C" NOT NULL,
  group_name     text COLLATE "C",
  activate_after text COLLATE "C",
  active_for     text COLLATE "C",
  on_end         text COLLATE "C" NOT NULL,
  aliases        text[] COLLATE "C" NOT NULL,
  status         text COLLATE "C" NOT NULL,
  merging_into   text COLLATE "C",
  metadata       text COLLATE "C" NOT NULL,
  created_at     timestamptz NOT NULL,
  PRIMARY KEY (tenant, tag_id)
);
COMMENT ON TABLE tags IS 'The catalog. System tags belong to the tenant _system.';

CREATE TABLE tag_names (
  tenant   text COLLATE "C" NOT NULL,
  name     text COLLATE "C" NOT NULL,
  tag_id   text COLLATE "C" NOT NULL,
  is_alias boolean NOT NULL,
  PRIMARY KEY (tenant, name)
);
COMMENT ON TABLE tag_names IS 'Names and aliases, which share one namespace.';

CREATE TABLE tag_counts (
  tenant   text COLLATE "C" NOT NULL,
  tag_id   text COLLATE "C" NOT NULL,
  entities bigint NOT NULL,
  taggings bigint NOT NULL,
  PRIMARY KEY (tenant, tag_id)
) WITH (fillfactor = 70);
COMMENT ON TABLE tag_counts IS 'How much of each tag is active in a tenant.';

CREATE TABLE entities (
  tenant          text COLLATE "C" NOT NULL,
  entity_type     text COLLATE "C" NOT NULL,
  entity_id       text COLLATE "C" NOT NULL,
  is_tagged       boolean NOT NULL,
  tag_ids         text[] COLLATE "C" NOT NULL,
  active_taggings integer[] NOT NULL,
  stored_taggings integer[] NOT NULL,
  state           text COLLATE "C",
  holding_rules   text[] COLLATE "C" NOT NULL,
  due_at          timestamptz,
  updated_at      timestamptz,
  latest_event_id text COLLATE "C",
  PRIMARY KEY (tenant, entity_type, entity_id)
) WITH (fillfactor = 80);
COMMENT ON TABLE entities IS 'Each entity''s state and summary. The two arrays of counts run parallel to tag_ids.';

CREATE TABLE taggings (
  tenant      text COLLATE "C" NOT NULL,
  entity_type text COLLATE "C" NOT NULL,
  entity_id   text COLLATE "C" NOT NULL,
  tag_id      text COLLATE "C" NOT NULL,
  tagger      text COLLATE "C" NOT NULL,
  status      text COLLATE "C" NOT NULL,
  applied_at  timestamptz NOT NULL,
  starts_at   timestamptz,
  ends_at     timestamptz,
  due_at      timestamptz,
  on_end      text COLLATE "C" NOT NULL,
  metadata    text COLLATE "C" NOT NULL,
  PRIMARY KEY (tenant, entity_type, entity_id, tag_id, tagger)
);
COMMENT ON TABLE taggings IS 'One tagger''s tag on one entity. Its status is pending, active or ended, and next changes at due_at.';

CREATE TABLE events (
  tenant       text COLLATE "C" NOT NULL,
  sequence     bigint NOT NULL,
  event_id     text COLLATE "C" NOT NULL,
  type         text COLLATE "C" NOT NULL,
  data_version integer NOT NULL,
  occurred_at  timestamptz NOT NULL,
  recorded_at  timestamptz NOT NULL,
  actor_type   text COLLATE "C" NOT NULL,
  actor_id     text COLLATE "C" NOT NULL,
  subject      text COLLATE "C" NOT NULL,
  data         text COLLATE "C" NOT NULL,
  PRIMARY KEY (tenant, sequence)
);
COMMENT ON TABLE events IS 'Each tenant''s log, with no gap above tenants.trimmed_through.';

CREATE TABLE documents (
  tenant      text COLLATE "C" NOT NULL,
  kind        text COLLATE "C" NOT NULL,
  document_id text COLLATE "C" NOT NULL,
  version     text COLLATE "C" NOT NULL,
  data        text COLLATE "C" NOT NULL,
  PRIMARY KEY (tenant, kind, document_id)
) WITH (fillfactor = 70);
COMMENT ON TABLE documents IS 'Policies, rules, jobs, webhooks and leases, as JSON.';

CREATE TABLE due_hints (
  tenant text COLLATE "C" NOT NULL,
  chore  text COLLATE "C" NOT NULL,
  due_at timestamptz NOT NULL,
  token  text COLLATE "C" NOT NULL,
  PRIMARY KEY (tenant, chore)
) WITH (fillfactor = 70);
COMMENT ON TABLE due_hints IS 'Tenants that may have background work to do.';
CREATE INDEX due_hints_by_time ON due_hints (due_at);

-- One index for each scan. They hold the same columns in different orders, so with poor statistics
-- the planner would take one for another, and filter a whole tenant. Two things leave it no choice:
--  * Each is partial, even where the condition always holds, so a look-up has only the primary key.
--  * Each ends in NULLS FIRST, which changes no order here, but which only its own scan asks for.

CREATE INDEX scan_names ON tag_names
  (tenant, name, tag_id NULLS FIRST) WHERE NOT is_alias;
CREATE INDEX scan_aliases ON tag_names
  (tenant, name, tag_id NULLS FIRST) WHERE is_alias;
CREATE INDEX scan_tagged_entities ON entities
  (tenant, entity_type, entity_id NULLS FIRST) WHERE is_tagged;
CREATE INDEX scan_entities_of_tag ON taggings
  (tenant, tag_id, entity_type, entity_id, tagger NULLS FIRST) WHERE status = 'active';
CREATE INDEX scan_taggers_of_tag ON taggings
  (tenant, tag_id, tagger, entity_type, entity_id NULLS FIRST) WHERE status = 'active';
CREATE INDEX scan_by_tagger ON taggings
  (tenant, tagger, entity_type, entity_id, tag_id NULLS FIRST) WHERE status = 'active';
CREATE INDEX scan_applied_with_tag ON taggings
  (tenant, tag_id, applied_at, entity_type, entity_id, tagger NULLS FIRST) WHERE applied_at > '-infinity';
CREATE INDEX scan_applied_by_tagger ON taggings
  (tenant, tagger, applied_at, entity_type, entity_id, tag_id NULLS FIRST) WHERE applied_at > '-infinity';
CREATE INDEX scan_starts ON taggings
  (tenant, starts_at, entity_type, entity_id, tag_id, tagger NULLS FIRST) WHERE starts_at IS NOT NULL;
CREATE INDEX scan_ends ON taggings
  (tenant, ends_at, entity_type, entity_id, tag_id, tagger NULLS FIRST) WHERE ends_at IS NOT NULL;
CREATE INDEX scan_due ON taggings
  (tenant, due_at, entity_type, entity_id, tag_id, tagger NULLS FIRST) WHERE due_at IS NOT NULL;
CREATE INDEX scan_due_of_entity ON taggings
  (tenant, entity_type, entity_id, due_at, tag_id NULLS FIRST, tagger NULLS FIRST) WHERE due_at IS NOT NULL;
END $step$;
DO $step$ BEGIN
-- From format 1 to format 2.
END $step$;
INSERT INTO documents SELECT * FROM json_populate_record(NULL::documents, E'{"tenant":"acme","kind":"job","document_id":"job-1","version":"v1","data":"{\\"version\\":\\"v1\\"}"}');
INSERT INTO documents SELECT * FROM json_populate_record(NULL::documents, E'{"tenant":"acme","kind":"lease","document_id":"node 😀","version":"v1","data":"{\\"until\\":1}"}');
INSERT INTO due_hints SELECT * FROM json_populate_record(NULL::due_hints, '{"tenant":"acme","chore":"transitions","due_at":"2022-05-01T12:01:00.123+00:00","token":"token-1"}');
INSERT INTO entities SELECT * FROM json_populate_record(NULL::entities, '{"tenant":"acme","entity_type":"deal","entity_id":"é 😀","is_tagged":true,"tag_ids":["tag_00000000000000000000000001"],"active_taggings":[1],"stored_taggings":[1],"state":null,"holding_rules":[],"due_at":null,"updated_at":"2022-05-01T12:00:00.123+00:00","latest_event_id":"acme-1"}');
INSERT INTO entities SELECT * FROM json_populate_record(NULL::entities, '{"tenant":"acme","entity_type":"lead","entity_id":"untagged","is_tagged":false,"tag_ids":[],"active_taggings":[],"stored_taggings":[],"state":"{}","holding_rules":[],"due_at":null,"updated_at":"2022-05-01T12:00:00.123+00:00","latest_event_id":"event-0"}');
INSERT INTO entities SELECT * FROM json_populate_record(NULL::entities, E'{"tenant":"acme","entity_type":"deal","entity_id":"42","is_tagged":true,"tag_ids":["tag_00000000000000000000000003","tag_00000000000000000000000001"],"active_taggings":[1,0],"stored_taggings":[2,1],"state":"{\\"amount\\":12000}","holding_rules":["open","big"],"due_at":"2022-05-01T12:01:00.123+00:00","updated_at":"2022-05-01T12:00:02.123+00:00","latest_event_id":"acme-1-3"}');
INSERT INTO events SELECT * FROM json_populate_record(NULL::events, E'{"tenant":"_system","sequence":1,"event_id":"system-1-1","type":"tagging.applied","data_version":2,"occurred_at":"2022-05-01T11:59:00.123+00:00","recorded_at":"2022-05-01T12:00:00.124+00:00","actor_type":"user","actor_id":"deal:42","subject":"deal:42","data":"{\\"n\\":0}"}');
INSERT INTO events SELECT * FROM json_populate_record(NULL::events, E'{"tenant":"acme","sequence":2,"event_id":"acme-1-2","type":"tagging.applied","data_version":2,"occurred_at":"2022-05-01T11:59:00.123+00:00","recorded_at":"2022-05-01T12:00:00.125+00:00","actor_type":"user","actor_id":"deal:42","subject":"deal:42","data":"{\\"n\\":1}"}');
INSERT INTO events SELECT * FROM json_populate_record(NULL::events, E'{"tenant":"acme","sequence":3,"event_id":"acme-1-3","type":"tagging.applied","data_version":2,"occurred_at":"2022-05-01T11:59:00.123+00:00","recorded_at":"2022-05-01T12:00:00.126+00:00","actor_type":"user","actor_id":"deal:42","subject":"deal:42","data":"{\\"n\\":2}"}');
INSERT INTO store_format SELECT * FROM json_populate_record(NULL::store_format, '{"version":2}');
INSERT INTO tag_counts SELECT * FROM json_populate_record(NULL::tag_counts, '{"tenant":"acme","tag_id":"tag_00000000000000000000000001","entities":1,"taggings":1}');
INSERT INTO tag_counts SELECT * FROM json_populate_record(NULL::tag_counts, '{"tenant":"acme","tag_id":"tag_00000000000000000000000003","entities":1,"taggings":1}');
INSERT INTO tag_names SELECT * FROM json_populate_record(NULL::tag_names, '{"tenant":"_system","name":"important","tag_id":"tag_00000000000000000000000001","is_alias":true}');
INSERT INTO tag_names SELECT * FROM json_populate_record(NULL::tag_names, '{"tenant":"_system","name":"vip","tag_id":"tag_00000000000000000000000001","is_alias":false}');
INSERT INTO tag_names SELECT * FROM json_populate_record(NULL::tag_names, '{"tenant":"_system","name":"wichtig","tag_id":"tag_00000000000000000000000001","is_alias":true}');
INSERT INTO tag_names SELECT * FROM json_populate_record(NULL::tag_names, '{"tenant":"acme","name":"hot-lead","tag_id":"tag_00000000000000000000000003","is_alias":false}');
INSERT INTO tag_names SELECT * FROM json_populate_record(NULL::tag_names, '{"tenant":"acme","name":"old","tag_id":"tag_00000000000000000000000004","is_alias":false}');
INSERT INTO taggings SELECT * FROM json_populate_record(NULL::taggings, '{"tenant":"acme","entity_type":"deal","entity_id":"42","tag_id":"tag_00000000000000000000000001","tagger":"ann","status":"pending","applied_at":"2022-05-01T12:00:00.123+00:00","starts_at":"2022-05-01T12:01:00.123+00:00","ends_at":"2022-05-01T12:02:00.123+00:00","due_at":"2022-05-01T12:01:00.123+00:00","on_end":"keep","metadata":"{}"}');
INSERT INTO taggings SELECT * FROM json_populate_record(NULL::taggings, '{"tenant":"acme","entity_type":"deal","entity_id":"42","tag_id":"tag_00000000000000000000000003","tagger":"bob","status":"ended","applied_at":"2022-05-01T12:00:00.123+00:00","starts_at":"2022-05-01T12:01:00.123+00:00","ends_at":"2022-05-01T12:02:00.123+00:00","due_at":null,"on_end":"keep","metadata":"{}"}');
INSERT INTO taggings SELECT * FROM json_populate_record(NULL::taggings, '{"tenant":"acme","entity_type":"deal","entity_id":"é 😀","tag_id":"tag_00000000000000000000000001","tagger":"ann","status":"active","applied_at":"2022-05-01T12:00:00.123+00:00","starts_at":"2022-05-01T12:01:00.123+00:00","ends_at":"2022-05-01T12:02:00.123+00:00","due_at":"2022-05-01T12:02:00.123+00:00","on_end":"keep","metadata":"{}"}');
INSERT INTO taggings SELECT * FROM json_populate_record(NULL::taggings, E'{"tenant":"acme","entity_type":"deal","entity_id":"42","tag_id":"tag_00000000000000000000000003","tagger":"rule:big","status":"active","applied_at":"2022-05-01T12:00:02.123+00:00","starts_at":null,"ends_at":null,"due_at":null,"on_end":"remove","metadata":"{\\"score\\":0.50}"}');
INSERT INTO tags SELECT * FROM json_populate_record(NULL::tags, '{"tenant":"acme","tag_id":"tag_00000000000000000000000003","kind":"custom","name":"hot-lead","label":"hot-lead","description":null,"color":null,"entity_types":[],"group_name":null,"activate_after":null,"active_for":null,"on_end":"remove","aliases":[],"status":"live","merging_into":null,"metadata":"{}","created_at":"2022-05-01T12:00:00.123+00:00"}');
INSERT INTO tags SELECT * FROM json_populate_record(NULL::tags, '{"tenant":"acme","tag_id":"tag_00000000000000000000000004","kind":"custom","name":"old","label":"old","description":null,"color":null,"entity_types":[],"group_name":null,"activate_after":null,"active_for":null,"on_end":"remove","aliases":[],"status":"deleting","merging_into":null,"metadata":"{}","created_at":"2022-05-01T12:00:00.123+00:00"}');
INSERT INTO tags SELECT * FROM json_populate_record(NULL::tags, E'{"tenant":"_system","tag_id":"tag_00000000000000000000000001","kind":"system","name":"vip","label":"Label of 1","description":"Two\\r\\nlines,\\ta \\"quote\\" and a \\\\","color":"#D73a4a","entity_types":["deal","lead"],"group_name":"stage","activate_after":"PT90S","active_for":"P2W","on_end":"keep","aliases":["important","wichtig"],"status":"archived","merging_into":"tag_00000000000000000000000002","metadata":"{\\"owner\\":\\"sales\\"}","created_at":"2022-05-01T12:00:01.123+00:00"}');
INSERT INTO tenants SELECT * FROM json_populate_record(NULL::tenants, '{"tenant":"_system","version":"system-1","sequence":1,"clock":"2022-05-01T12:00:00.124+00:00","due_at":null,"tag_count":0,"catalog_version":"system-1","settings_version":"","phase":"open","claim":null,"trimmed_through":0}');
INSERT INTO tenants SELECT * FROM json_populate_record(NULL::tenants, '{"tenant":"acme","version":"acme-1","sequence":3,"clock":"2022-05-01T12:00:03.123+00:00","due_at":"2022-05-01T12:01:00.123+00:00","tag_count":2,"catalog_version":"catalog-1","settings_version":"settings-1","phase":"restoring","claim":"claim-1","trimmed_through":1}');
INSERT INTO tenants SELECT * FROM json_populate_record(NULL::tenants, '{"tenant":"gone","version":"gone-1","sequence":0,"clock":"2022-05-01T12:00:00.123+00:00","due_at":null,"tag_count":0,"catalog_version":"gone-1","settings_version":"","phase":"erasing","claim":null,"trimmed_through":0}');
