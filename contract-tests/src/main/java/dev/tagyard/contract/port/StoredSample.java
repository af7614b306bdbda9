package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** Data as an earlier release wrote it, in a file under the module's {@code src/test/formats}. */
public final class StoredSample {
  private static final Path FOLDER = Path.of("src", "test", "formats");

  private StoredSample() {}

  /**
   * The file's text. With the system property {@code record}, a missing file is first made from
   * what {@code recorder} gives. One that exists is never overwritten.
   */
  public static String read(String name, Callable<String> recorder) throws Exception {
    Path file = FOLDER.resolve(name);
    if (Boolean.getBoolean("record") && Files.notExists(file)) {
      Files.createDirectories(FOLDER);
      Files.writeString(file, recorder.call());
    }
    assertThat(file).as("a new format's sample, which a run with -Drecord writes").exists();
    return Files.readString(file);
  }
}
