-- Times are epoch milliseconds. A list is one item a line. Text sorts by its UTF-8 bytes.
-- Tables whose rows can be large keep their rowid, so that their keys stay in a narrow index.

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

-- Apart from tags, because a tenant also counts the system's tags.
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
