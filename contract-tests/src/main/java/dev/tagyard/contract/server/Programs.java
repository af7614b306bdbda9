package dev.tagyard.contract.server;

import dev.tagyard.domain.Internal;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a server's program in the project's {@code .servers} folder, else on the PATH. */
@Internal
public final class Programs {
  private Programs() {}

  /**
   * The program's path, or a failure that says what to install.
   *
   * @param lastResorts more folders to look in, such as those of a Debian package
   */
  public static Path require(String name, Path... lastResorts) {
    return Stream.of(installed(), onPath(), Stream.of(lastResorts))
        .flatMap(folders -> folders)
        .map(folder -> folder.resolve(name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new NotInstalled(name));
  }

  private static Stream<Path> installed() {
    return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
        .map(folder -> folder.resolve(".servers/bin"));
  }

  private static Stream<Path> onPath() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .map(folder -> Path.of(folder).toAbsolutePath());
  }

  static final class NotInstalled extends IllegalStateException {
    private static final long serialVersionUID = 1;

    NotInstalled(String name) {
      super(
          name
              + " is in neither .servers/bin nor the PATH, install micromamba, remove any .servers"
              + " folder and run `mvn verify`, which then installs the test servers there");
    }
  }
}
