package dev.tagyard.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.http.ProblemReply;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutOfMemoryExitTest {
  /** Serves, and fills the heap on a thread that either dies of it or logs it. */
  public static final class HeapFiller {
    private HeapFiller() {}

    public static void main(String[] args) {
      new Thread(HeapFiller::fillWhenTold).start();
      Main.main(args);
    }

    private static void fillWhenTold() {
      try (var in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
        if (in.readLine().equals("dies")) {
          fill();
        }
        CompletableFuture.supplyAsync(HeapFiller::fill)
            .handle((done, failure) -> ProblemReply.of(failure));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static List<long[]> fill() {
      return Stream.generate(() -> new long[1 << 20]).toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dies", "logs"})
  void aServerThatRunsOutOfMemoryExitsWithoutAFlagOfTheJvm(String thread) throws Exception {
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                HeapFiller.class.getName(),
                "serve",
                "--port=0",
                "--store=sqlite::memory:")
            .redirectErrorStream(true)
            .start();
    try (BufferedReader output = server.inputReader(UTF_8)) {
      assertThat(output.lines().anyMatch(line -> line.contains("is listening"))).isTrue();

      try (var input = server.outputWriter(UTF_8)) {
        input.write(thread + "\n");
      }

      assertThat(server.waitFor()).isEqualTo(3);
      assertThat(output.lines()).anyMatch(line -> line.contains("out of memory"));
    } finally {
      server.destroyForcibly();
    }
  }
}
