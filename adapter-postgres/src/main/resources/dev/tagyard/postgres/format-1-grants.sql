-- The statements that carry privileges over. Whoever could read a table, or some of its columns,
-- can read the view of that name. Whoever had a privilege on every table has it on the new tables.
WITH old AS (SELECT oid, relname, relacl, relowner FROM pg_class WHERE oid = ANY ($1::text[]::regclass[])),
granted AS (
  SELECT relname, attname, privilege_type, is_grantable,
    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
  FROM (
    SELECT relname, NULL AS attname, coalesce(relacl, acldefault('r', relowner)) AS acl FROM old
    UNION ALL
    SELECT relname, attname, attacl FROM old JOIN pg_attribute ON attrelid = old.oid AND attnum > 0 AND NOT attisdropped
  ) lists, aclexplode(acl))
SELECT format('GRANT SELECT %s ON %I TO %s %s',
  '(' || quote_ident(attname) || ')', relname, role, CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
FROM granted
WHERE privilege_type = 'SELECT' AND relname IN ('tags', 'tag_names', 'tag_counts', 'taggings', 'entities')
UNION ALL
SELECT format('GRANT %s ON store_tenants, store_entries, store_taggings, store_events, store_hints TO %s', privilege_type, role)
FROM granted WHERE attname IS NULL
GROUP BY privilege_type, role HAVING count(DISTINCT relname) = (SELECT count(*) FROM old)
