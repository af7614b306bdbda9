package dev.tagyard.sqlite;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.Folders;
import dev.tagyard.port.Store;
import java.nio.file.Path;
import java.sql.SQLException;

/** A file in a temporary folder for each sandbox. */
public final class SqliteFactory implements StoreFactory {
  @Override
  public String name() {
    return "SQLite";
  }

  @Override
  public Sandbox newSandbox() {
    return new FileSandbox(Folders.temporary("sqlite").resolve("tagyard.db"));
  }

  private record FileSandbox(Path file) implements Sandbox {
    @Override
    public Store open() {
      return SqliteStore.open(url());
    }

    @Override
    public String url() {
      return "sqlite:" + file;
    }

    @Override
    public void stampFormat(int format) {
      try (Session session = Session.open(file.toString(), Database.LOCK_PATIENCE)) {
        session.script("PRAGMA user_version = " + format);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void close() {
      Folders.delete(file.getParent());
    }
  }
}
