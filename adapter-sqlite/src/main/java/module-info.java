/** Tagyard's store on SQLite. */
module dev.tagyard.sqlite {
  requires transitive dev.tagyard.port;
  requires java.sql;
  requires org.xerial.sqlitejdbc;

  exports dev.tagyard.sqlite;
}
