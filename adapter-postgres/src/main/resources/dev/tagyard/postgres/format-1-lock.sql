-- Locks format 1's tables. Each wait is short, because other sessions queue behind it, and a
-- failed attempt gives up its locks without ending the transaction.
DO $$ BEGIN
  SET LOCAL lock_timeout = '5s';
  FOR attempt IN 1..60 LOOP
    BEGIN
      LOCK ${tables} IN ${mode} MODE;
      RETURN;
    EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
      NULL;
    END;
  END LOOP;
  RAISE 'the migration could not lock the tables of format 1; end the transactions that use them, and start again';
END $$
