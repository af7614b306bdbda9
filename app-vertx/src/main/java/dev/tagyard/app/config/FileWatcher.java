package dev.tagyard.app.config;

import dev.tagyard.domain.Refusal;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reloads settings when their files change. It compares contents once a second, since notifications
 * and modification times miss a swapped symbolic link, which is how Kubernetes updates a volume.
 */
public final class FileWatcher implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(FileWatcher.class.getName());

  private final List<Watch> watches = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "tagyard-reload"));

  public FileWatcher() {
    thread.scheduleWithFixedDelay(this::poll, 1, 1, TimeUnit.SECONDS);
  }

  /**
   * Watches files that were read at start-up. A pipe can be read only once, so it is not watched.
   *
   * @param setting its name, for the log
   * @param reload reads the files and puts them to use, or throws and changes nothing
   */
  public void watch(String setting, List<Path> files, Runnable reload) {
    if (files.stream().allMatch(Files::isRegularFile)) {
      watches.add(new Watch(setting, files, reload));
    }
  }

  /** Reads every file once. Blocks. */
  public synchronized void poll() {
    watches.forEach(Watch::poll);
  }

  /** How many settings are out of date, because their files were refused. */
  public long failures() {
    return watches.stream().filter(watch -> watch.failed).count();
  }

  @Override
  public void close() {
    thread.shutdown();
  }

  private static final class Watch {
    private final String setting;
    private final List<Path> files;
    private final Runnable reload;
    private List<Optional<ByteBuffer>> seen;

    /** Null at first, so that an edit made while the server started is not missed. */
    private @Nullable List<Optional<ByteBuffer>> tried;

    private volatile boolean failed;

    Watch(String setting, List<Path> files, Runnable reload) {
      this.setting = setting;
      this.files = files;
      this.reload = reload;
      this.seen = contents();
    }

    /** Waits until two polls agree, so as not to load a file that is half written. */
    void poll() {
      List<Optional<ByteBuffer>> now = contents();
      if (now.equals(seen) && !now.equals(tried)) {
        reload(tried == null ? Level.DEBUG : Level.INFO);
        tried = now;
      }
      seen = now;
    }

    private void reload(Level level) {
      try {
        reload.run();
        failed = false;
        LOG.log(level, "reloaded {0} from {1}", setting, files);
      } catch (Exception e) {
        // Awaiting a future can throw a checked exception, which would end all polling.
        failed = true;
        LOG.log(
            Level.ERROR,
            "cannot reload {0}, so the last good one stays in use: {1}",
            setting,
            e instanceof Refusal refusal ? refusal.detail() : e);
      }
    }

    private List<Optional<ByteBuffer>> contents() {
      return files.stream().map(Watch::read).toList();
    }

    /** Empty if it cannot be read. The reload then says why. */
    private static Optional<ByteBuffer> read(Path file) {
      try {
        return Optional.of(ByteBuffer.wrap(Files.readAllBytes(file)));
      } catch (IOException e) {
        return Optional.empty();
      }
    }
  }
}
