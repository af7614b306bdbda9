package dev.tagyard.contract.server;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** PostgreSQL's programs, and a way to run them even as root, which PostgreSQL refuses. */
final class PostgresPrograms {
  private static final int NOBODY = 65_534;
  private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));
  private static final List<String> USED =
      List.of("postgres", "initdb", "pg_ctl", "pg_isready", "pg_basebackup");

  private final Path bin;

  private PostgresPrograms(Path bin) {
    this.bin = bin;
  }

  /** Finds them, and hands {@code workplace} to the user who will run them. */
  static PostgresPrograms workingIn(Path workplace) throws IOException {
    Path[] debian =
        IntStream.iterate(30, release -> release >= 14, release -> release - 1)
            .mapToObj(release -> Path.of("/usr/lib/postgresql/" + release + "/bin"))
            .toArray(Path[]::new);
    Path bin = Programs.require("initdb", debian).toRealPath().resolveSibling(".").normalize();
    handOver(workplace);
    if (IS_ROOT && !isOpenToAll(bin)) {
      bin = mirror(bin.resolve("..").normalize(), workplace.resolve("programs"));
    }
    return new PostgresPrograms(bin);
  }

  /** Makes a file the server's own. */
  static void handOver(Path file) throws IOException {
    if (IS_ROOT) {
      Files.setAttribute(file, "unix:uid", NOBODY);
    }
  }

  List<String> command(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (IS_ROOT) {
      command.add(Programs.require("setpriv").toString());
      command.addAll(List.of("--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
    }
    command.add(bin.resolve(program).toString());
    command.addAll(List.of(arguments));
    return command;
  }

  private static boolean isOpenToAll(Path folder) throws IOException {
    for (Path step = folder; step != null; step = step.getParent()) {
      if (!Files.getPosixFilePermissions(step).contains(PosixFilePermission.OTHERS_EXECUTE)) {
        return false;
      }
    }
    return true;
  }

  /** Mirrors an installation that the server's user cannot reach, such as one under /root. */
  private static Path mirror(Path prefix, Path target) throws IOException {
    List<Path> parts;
    try (Stream<Path> libraries = Files.list(prefix.resolve("lib"));
        Stream<Path> shared = Files.walk(prefix.resolve("share"))) {
      parts = Stream.concat(libraries, shared).filter(Files::isRegularFile).toList();
    }
    for (Path part : parts) {
      Path copy = target.resolve(prefix.relativize(part));
      Files.createDirectories(requireNonNull(copy.getParent()));
      linkOrCopy(part, copy);
    }
    Path bin = Files.createDirectory(target.resolve("bin"));
    for (String program : USED) {
      String code =
          Files.readString(prefix.resolve("bin").resolve(program), StandardCharsets.ISO_8859_1);
      Files.writeString(
          bin.resolve(program), relocated(code, prefix, target), StandardCharsets.ISO_8859_1);
      Files.setPosixFilePermissions(
          bin.resolve(program), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
    return bin;
  }

  /** Conda writes its prefix into each program, and pads those paths so that another will fit. */
  private static String relocated(String code, Path from, Path to) {
    return Pattern.compile(Pattern.quote(bytesOf(from)) + "(/[\\w/]+)\\x00+")
        .matcher(code)
        .replaceAll(
            path -> {
              String moved = bytesOf(to) + path.group(1);
              int padding = path.group().length() - moved.length();
              return Matcher.quoteReplacement(
                  padding > 0 ? moved + "\0".repeat(padding) : path.group());
            });
  }

  private static String bytesOf(Path path) {
    return new String(
        path.toString().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
  }

  private static void linkOrCopy(Path file, Path copy) throws IOException {
    try {
      Files.createLink(copy, file);
    } catch (IOException acrossFileSystems) {
      Files.copy(file, copy, LinkOption.NOFOLLOW_LINKS);
    }
  }
}
