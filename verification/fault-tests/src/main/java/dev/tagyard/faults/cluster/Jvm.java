package dev.tagyard.faults.cluster;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Commands that run a class of this class path in a process of its own. */
final class Jvm {
  private Jvm() {}

  /** Tuned to start quickly, and with credentials that keep the AWS SDK from seeking real ones. */
  static List<String> command(Class<?> main, Path temporaryFiles) {
    String classPath =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xms128m",
        "-Xmx512m",
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Djava.io.tmpdir=" + temporaryFiles,
        "-Daws.accessKeyId=none",
        "-Daws.secretAccessKey=none",
        "-Daws.disableEc2Metadata=true",
        "-cp",
        classPath,
        main.getName());
  }
}
