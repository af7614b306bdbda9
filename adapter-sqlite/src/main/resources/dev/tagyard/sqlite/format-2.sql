-- No table may take a name from format 1: a node of that format must find none of its own.

-- A tenant has no head until its first commit, but may have entries before that.
CREATE TABLE tenants (
  id      INTEGER PRIMARY KEY,
  name    TEXT NOT NULL UNIQUE,
  version TEXT,
  claim   TEXT,
  head    TEXT,
  floor   INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Every keyspace. The value is null if it is in large_values.
CREATE TABLE entries (
  tenant   INTEGER NOT NULL,
  keyspace INTEGER NOT NULL,
  key      BLOB NOT NULL,
  value    TEXT,
  PRIMARY KEY (tenant, keyspace, key)
) STRICT, WITHOUT ROWID;

-- A search of a table without a rowid reads the whole of each row that it compares with.
-- So large values are kept here, where only a narrow index is searched.
CREATE TABLE large_values (
  tenant   INTEGER NOT NULL,
  keyspace INTEGER NOT NULL,
  key      BLOB NOT NULL,
  value    TEXT NOT NULL,
  UNIQUE (tenant, keyspace, key)
) STRICT;

CREATE TRIGGER large_value_replaced AFTER UPDATE ON entries WHEN old.value IS NULL BEGIN
  DELETE FROM large_values WHERE (tenant, keyspace, key) = (old.tenant, old.keyspace, old.key);
END;

CREATE TRIGGER large_value_deleted AFTER DELETE ON entries WHEN old.value IS NULL BEGIN
  DELETE FROM large_values WHERE (tenant, keyspace, key) = (old.tenant, old.keyspace, old.key);
END;

-- Compressed events, by the sequence of the last.
CREATE TABLE event_blocks (
  tenant INTEGER NOT NULL,
  last   INTEGER NOT NULL,
  events BLOB NOT NULL,
  UNIQUE (tenant, last)
) STRICT;

-- The time is in epoch milliseconds. A hint outlives its tenant, so it holds the name.
CREATE TABLE hints (
  tenant TEXT NOT NULL,
  task  TEXT NOT NULL,
  due_at INTEGER NOT NULL,
  token  TEXT NOT NULL,
  PRIMARY KEY (tenant, task)
) STRICT, WITHOUT ROWID;
CREATE INDEX hints_by_time ON hints (due_at);

-- One row. The file is due to be rewritten while more have been requested than done.
CREATE TABLE compactions (
  requested INTEGER NOT NULL,
  done      INTEGER NOT NULL
) STRICT;
INSERT INTO compactions VALUES (0, 0);
