package dev.tagyard.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Api;
import dev.tagyard.redis.RedisStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ServeCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private final Map<String, String> environment = new HashMap<>();
  @TempDir Path folder;

  @Test
  void aFlagBeatsTheEnvironmentWhichBeatsTheFile() throws Exception {
    Path file = Files.writeString(folder.resolve("c.yaml"), "port: 0\nstore: " + store("file"));
    environment.put("TAGYARD_CONFIG", file.toString());
    serveAndStop();
    assertThat(stores()).containsExactly("file.db");

    environment.put("TAGYARD_STORE", store("environment"));
    serveAndStop("--store", store("flag"));
    assertThat(stores()).containsExactly("file.db", "flag.db");

    serveAndStop();
    assertThat(stores()).containsExactly("environment.db", "file.db", "flag.db");
  }

  @Test
  void aDemoLeavesTheConfiguredStoreAlone() throws Exception {
    environment.put("TAGYARD_STORE", store("environment"));
    serveAndStop("--demo", "--port", "0");
    assertThat(errorOf(1, "serve", "--demo", "--store", store("flag")))
        .contains("--demo", "--store");
    assertThat(stores()).isEmpty();
  }

  @Test
  void itRefusesToListenBeyondLoopbackAndOpensNoStore() throws IOException {
    assertThat(errorOf(1, "serve", "--host", "0.0.0.0", "--store", store("a")))
        .contains("'0.0.0.0'", "--no-auth");
    assertThat(stores()).isEmpty();
  }

  @Test
  void aPortThatIsTakenIsNamed() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = String.valueOf(taken.getLocalPort());
      assertThat(errorOf(1, "serve", "--port", port, "--store", "sqlite::memory:"))
          .contains("port " + port, "in use");
    }
  }

  @Test
  void aStoreThatCannotBeOpenedIsNamedWithoutItsPassword() throws IOException {
    int closedPort;
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    assertThat(
            errorOf(
                1,
                "serve",
                "--store",
                "postgresql://ann:hunter2@127.0.0.1:" + closedPort + "/tags"))
        .contains("127.0.0.1:" + closedPort);
    assertThat(errorOf(1, "serve", "--store", "mysql://ann:hunter2@127.0.0.1/tags"))
        .contains("no known scheme", "postgresql")
        .contains(RedisStore.SCHEMES);
    assertThat(errorOf(1, "serve", "--store", store("absent/a"))).contains("absent");
  }

  @Test
  void aMisusedCommandSaysWhereToLook() {
    assertThat(errorOf(2)).contains("tagyard --help");
    assertThat(errorOf(2, "serve", "--prot", "1")).contains("--prot", "tagyard serve --help");
    assertThat(errorOf(2, "serve", "redis://ann:hunter2@127.0.0.1")).contains("redis://ann:***@");
    environment.put("TAGYARD_PORT", "eighty");
    assertThat(errorOf(2, "serve")).contains("'eighty'", "TAGYARD_PORT");
  }

  private String errorOf(int exit, String... args) {
    err.getBuffer().setLength(0);
    assertThat(command().execute(args)).as(err.toString()).isEqualTo(exit);
    assertThat(err.toString())
        .startsWith("tagyard: ")
        .hasLineCount(1)
        .doesNotContain("hunter2", "Exception");
    return err.toString();
  }

  private void serveAndStop(String... flags) throws InterruptedException {
    out.getBuffer().setLength(0);
    String[] args = Stream.concat(Stream.of("serve"), Stream.of(flags)).toArray(String[]::new);
    var serving = new Thread(() -> command().execute(args));
    serving.start();
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> out.toString().endsWith("\n") || !serving.isAlive());
    assertThat(out.toString())
        .as(err.toString())
        .startsWith("Tagyard is listening on http://127.0.0.1:");
    URI url = URI.create(out.toString().strip().replaceFirst(".* ", ""));
    new Api(url, "any", Map.of()).get("/health/ready").expect(200);
    serving.interrupt();
    serving.join();
  }

  private CommandLine command() {
    return Main.commandLine(environment).setOut(new PrintWriter(out)).setErr(new PrintWriter(err));
  }

  private String store(String name) {
    return "sqlite:" + folder.resolve(name + ".db");
  }

  private List<String> stores() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".db"))
          .sorted()
          .toList();
    }
  }
}
