BEGIN;
PRAGMA application_id = 1413962052;
PRAGMA user_version = 2;
CREATE TABLE heads (
  tenant           TEXT NOT NULL PRIMARY KEY,
  version          TEXT NOT NULL,
  sequence         INTEGER NOT NULL,
  time             INTEGER NOT NULL,
  due_at           INTEGER,
  tag_count        INTEGER NOT NULL,
  catalog_version  TEXT NOT NULL,
  settings_version TEXT NOT NULL,
  phase            TEXT NOT NULL DEFAULT 'open',
  claim            TEXT
) STRICT, WITHOUT ROWID;
CREATE TABLE tags (
  tenant         TEXT NOT NULL,
  id             TEXT NOT NULL,
  kind           TEXT NOT NULL DEFAULT 'custom',
  name           TEXT NOT NULL,
  label          TEXT NOT NULL,
  description    TEXT,
  color          TEXT,
  entity_types   TEXT,
  "group"        TEXT,
  activate_after TEXT,
  active_for     TEXT,
  on_end         TEXT NOT NULL DEFAULT 'remove',
  aliases        TEXT,
  status         TEXT NOT NULL DEFAULT 'live',
  merging_into   TEXT,
  metadata       TEXT,
  created_at     INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX tags_by_id ON tags (tenant, id);
CREATE TABLE tag_names (
  tenant   TEXT NOT NULL,
  is_alias INTEGER NOT NULL,
  name     TEXT NOT NULL,
  tag      TEXT NOT NULL,
  PRIMARY KEY (tenant, is_alias, name, tag)
) STRICT, WITHOUT ROWID;
CREATE TABLE tag_counts (
  tenant   TEXT NOT NULL,
  tag      TEXT NOT NULL,
  entities INTEGER NOT NULL,
  taggings INTEGER NOT NULL,
  PRIMARY KEY (tenant, tag)
) STRICT, WITHOUT ROWID;
CREATE TABLE entities (
  tenant          TEXT NOT NULL,
  entity_type     TEXT NOT NULL,
  entity_id       TEXT NOT NULL,
  is_tagged       INTEGER NOT NULL,
  due_at          INTEGER,
  updated_at      INTEGER,
  latest_event_id TEXT,
  tallies         TEXT, -- each line: a tag, its active taggings, all its taggings
  holding_rules   TEXT,
  state           TEXT
) STRICT;
CREATE UNIQUE INDEX entities_by_id ON entities (tenant, entity_type, entity_id);
CREATE INDEX tagged_entities ON entities (tenant, entity_type, entity_id) WHERE is_tagged = 1;
CREATE TABLE taggings (
  tenant      TEXT NOT NULL,
  entity_type TEXT NOT NULL,
  entity_id   TEXT NOT NULL,
  tag         TEXT NOT NULL,
  tagger      TEXT NOT NULL,
  status      TEXT NOT NULL DEFAULT 'active',
  applied_at  INTEGER NOT NULL,
  starts_at   INTEGER,
  ends_at     INTEGER,
  due_at      INTEGER,
  on_end      TEXT NOT NULL DEFAULT 'remove',
  metadata    TEXT,
  PRIMARY KEY (tenant, entity_type, entity_id, tag, tagger)
) STRICT, WITHOUT ROWID;
CREATE INDEX entities_of_tag ON taggings (tenant, tag, entity_type, entity_id, tagger)
  WHERE status = 'active';
CREATE INDEX taggers_of_tag ON taggings (tenant, tag, tagger, entity_type, entity_id)
  WHERE status = 'active';
CREATE INDEX by_tagger ON taggings (tenant, tagger, entity_type, entity_id, tag)
  WHERE status = 'active';
CREATE INDEX applied_with_tag ON taggings (tenant, tag, applied_at, entity_type, entity_id, tagger);
CREATE INDEX applied_by_tagger ON taggings (tenant, tagger, applied_at, entity_type, entity_id, tag);
CREATE INDEX starts ON taggings (tenant, starts_at, entity_type, entity_id, tag, tagger)
  WHERE starts_at IS NOT NULL;
CREATE INDEX ends ON taggings (tenant, ends_at, entity_type, entity_id, tag, tagger)
  WHERE ends_at IS NOT NULL;
CREATE INDEX due ON taggings (tenant, due_at, entity_type, entity_id, tag, tagger)
  WHERE due_at IS NOT NULL;
CREATE INDEX due_of_entity ON taggings (tenant, entity_type, entity_id, due_at, tag, tagger)
  WHERE due_at IS NOT NULL;
CREATE TABLE documents (
  tenant  TEXT NOT NULL,
  kind    TEXT NOT NULL,
  id      TEXT NOT NULL,
  version TEXT NOT NULL,
  data    TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX documents_by_id ON documents (tenant, kind, id);
CREATE TABLE events (
  tenant      TEXT NOT NULL,
  sequence    INTEGER NOT NULL,
  id          TEXT NOT NULL,
  type        TEXT NOT NULL,
  version     INTEGER NOT NULL,
  time        INTEGER NOT NULL,
  recorded_at INTEGER NOT NULL,
  actor_type  TEXT NOT NULL,
  actor_id    TEXT NOT NULL,
  subject     TEXT NOT NULL,
  data        TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX events_by_sequence ON events (tenant, sequence);
CREATE TABLE log_floors (
  tenant TEXT NOT NULL PRIMARY KEY,
  floor  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE due_hints (
  tenant TEXT NOT NULL,
  chore  TEXT NOT NULL,
  due_at INTEGER NOT NULL,
  token  TEXT NOT NULL,
  PRIMARY KEY (tenant, chore)
) STRICT, WITHOUT ROWID;
CREATE INDEX due_hints_by_time ON due_hints (due_at);
INSERT INTO heads VALUES ('_system', 'system-1', 1, 1651406400124, NULL, 0, 'system-1', '', 'open', NULL);
INSERT INTO heads VALUES ('acme', 'acme-1', 3, 1651406403123, 1651406460123, 2, 'catalog-1', 'settings-1', 'restoring', 'claim-1');
INSERT INTO heads VALUES ('gone', 'gone-1', 0, 1651406400123, NULL, 0, 'gone-1', '', 'erasing', NULL);
INSERT INTO tags VALUES ('_system', 'tag_00000000000000000000000001', 'system', 'vip', 'Label of 1', 'Two' || char(13) || '
lines,	a "quote" and a \', '#D73a4a', 'deal
lead', 'stage', 'PT90S', 'P2W', 'keep', 'important
wichtig', 'archived', 'tag_00000000000000000000000002', '{"owner":"sales"}', 1651406401123);
INSERT INTO tags VALUES ('acme', 'tag_00000000000000000000000003', 'custom', 'hot-lead', 'hot-lead', NULL, NULL, NULL, NULL, NULL, NULL, 'remove', NULL, 'live', NULL, NULL, 1651406400123);
INSERT INTO tags VALUES ('acme', 'tag_00000000000000000000000004', 'custom', 'old', 'old', NULL, NULL, NULL, NULL, NULL, NULL, 'remove', NULL, 'deleting', NULL, NULL, 1651406400123);
INSERT INTO tag_names VALUES ('_system', 0, 'vip', 'tag_00000000000000000000000001');
INSERT INTO tag_names VALUES ('_system', 1, 'important', 'tag_00000000000000000000000001');
INSERT INTO tag_names VALUES ('_system', 1, 'wichtig', 'tag_00000000000000000000000001');
INSERT INTO tag_names VALUES ('acme', 0, 'hot-lead', 'tag_00000000000000000000000003');
INSERT INTO tag_names VALUES ('acme', 0, 'old', 'tag_00000000000000000000000004');
INSERT INTO tag_counts VALUES ('acme', 'tag_00000000000000000000000001', 1, 1);
INSERT INTO tag_counts VALUES ('acme', 'tag_00000000000000000000000003', 1, 1);
INSERT INTO entities VALUES ('acme', 'deal', '42', 1, 1651406460123, 1651406402123, 'acme-1-3', 'tag_00000000000000000000000001 0 1
tag_00000000000000000000000003 1 2', 'big
open', '{"amount":12000}');
INSERT INTO entities VALUES ('acme', 'lead', 'untagged', 0, NULL, 1651406400123, 'event-0', NULL, NULL, '{}');
INSERT INTO entities VALUES ('acme', 'deal', 'é 😀', 1, NULL, 1651406400123, 'acme-1', 'tag_00000000000000000000000001 1 1', NULL, NULL);
INSERT INTO taggings VALUES ('acme', 'deal', '42', 'tag_00000000000000000000000001', 'ann', 'pending', 1651406400123, 1651406460123, 1651406520123, 1651406460123, 'keep', NULL);
INSERT INTO taggings VALUES ('acme', 'deal', '42', 'tag_00000000000000000000000003', 'bob', 'ended', 1651406400123, 1651406460123, 1651406520123, NULL, 'keep', NULL);
INSERT INTO taggings VALUES ('acme', 'deal', '42', 'tag_00000000000000000000000003', 'rule:big', 'active', 1651406402123, NULL, NULL, NULL, 'remove', '{"score":0.50}');
INSERT INTO taggings VALUES ('acme', 'deal', 'é 😀', 'tag_00000000000000000000000001', 'ann', 'active', 1651406400123, 1651406460123, 1651406520123, 1651406520123, 'keep', NULL);
INSERT INTO documents VALUES ('acme', 'job', 'job-1', 'v1', '{"version":"v1"}');
INSERT INTO documents VALUES ('acme', 'lease', 'node 😀', 'v1', '{"until":1}');
INSERT INTO events VALUES ('_system', 1, 'system-1-1', 'tagging.applied', 2, 1651406340123, 1651406400124, 'user', 'deal:42', 'deal:42', '{"n":0}');
INSERT INTO events VALUES ('acme', 2, 'acme-1-2', 'tagging.applied', 2, 1651406340123, 1651406400125, 'user', 'deal:42', 'deal:42', '{"n":1}');
INSERT INTO events VALUES ('acme', 3, 'acme-1-3', 'tagging.applied', 2, 1651406340123, 1651406400126, 'user', 'deal:42', 'deal:42', '{"n":2}');
INSERT INTO log_floors VALUES ('acme', 1);
INSERT INTO due_hints VALUES ('acme', 'transitions', 1651406460123, 'token-1');
COMMIT;
