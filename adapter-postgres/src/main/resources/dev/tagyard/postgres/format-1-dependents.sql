-- What others have built on format 1's tables, and would be lost with them or stop their removal.
SELECT DISTINCT CASE WHEN rule.rulename = '_RETURN'
  THEN pg_describe_object('pg_class'::regclass, rule.ev_class, 0)
  ELSE pg_describe_object(d.classid, d.objid, 0) END
FROM pg_class old
JOIN pg_depend d ON (d.refclassid, d.refobjid) IN (('pg_class'::regclass, old.oid), ('pg_type'::regclass, old.reltype))
LEFT JOIN pg_rewrite rule ON d.classid = 'pg_rewrite'::regclass AND rule.oid = d.objid
WHERE old.oid = ANY ($1::text[]::regclass[]) AND d.deptype IN ('n', 'a') AND d.classid <> 'pg_attrdef'::regclass
  AND NOT EXISTS (SELECT FROM pg_constraint own WHERE d.classid = 'pg_constraint'::regclass AND own.oid = d.objid
    AND own.conrelid = old.oid AND own.contype IN ('p', 'n'))
  AND NOT EXISTS (SELECT FROM pg_class own WHERE d.classid = 'pg_class'::regclass AND own.oid = d.objid
    AND own.relkind = 'i' AND (own.relname LIKE 'scan\_%' OR own.relname = 'due_hints_by_time'))
ORDER BY 1
