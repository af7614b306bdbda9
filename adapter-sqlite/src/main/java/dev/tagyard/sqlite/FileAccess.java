package dev.tagyard.sqlite;

import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/**
 * Keeps a database's files from other users, since they hold every tenant's data and webhook
 * secrets. SQLite gives the files that it adds the permissions of the database.
 */
final class FileAccess {
  private static final System.Logger LOG = System.getLogger(SqliteStore.class.getName());
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rw-------");

  private FileAccess() {}

  /**
   * Creates an empty database for its owner alone, unless the file exists. It is synchronized
   * because closing the new file would release the locks of a store that had opened it meanwhile.
   */
  static synchronized void createIfMissing(Path database) throws IOException {
    if (hasPermissions(database)) {
      try {
        Files.createFile(database, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
      } catch (FileAlreadyExistsException e) {
        // It is opened as it is.
      }
    }
  }

  /** Restricts files that every user can reach. Those shared with just a group stay so. */
  static void restrict(Path database) {
    if (!hasPermissions(database)) {
      return;
    }
    for (String suffix : List.of("", "-wal", "-shm")) {
      try {
        Path file = Path.of(database.toRealPath() + suffix);
        Set<PosixFilePermission> now = Files.getPosixFilePermissions(file);
        if (now.contains(OTHERS_READ) || now.contains(OTHERS_WRITE)) {
          Files.setPosixFilePermissions(file, OWNER_ONLY);
        }
      } catch (NoSuchFileException e) {
        // SQLite makes it when it is needed.
      } catch (IOException e) {
        LOG.log(
            System.Logger.Level.WARNING,
            "Every user can reach " + database + suffix + "; have its owner run chmod 600 on it");
      }
    }
  }

  /** On Windows a file takes its folder's access list. */
  private static boolean hasPermissions(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
