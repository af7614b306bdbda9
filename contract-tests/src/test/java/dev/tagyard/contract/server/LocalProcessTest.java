package dev.tagyard.contract.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LocalProcessTest {
  private final LocalProcess server = LocalProcess.reserve("sleeper");
  private final Path pids = server.directory().resolve("pids");

  @AfterEach
  void close() {
    server.close();
  }

  @Test
  void aKilledServerStartsAgainOnItsDataAndClosingRemovesAll() {
    var starts = new AtomicInteger(1);
    server.start(
        List.of("sh", "-c", "echo $$ >> pids; exec sleep 600"),
        () -> pids().size() == starts.get());

    server.kill();
    assertThat(ProcessHandle.of(pids().get(0))).isEmpty();

    starts.incrementAndGet();
    server.restart();
    ProcessHandle second = ProcessHandle.of(pids().get(1)).orElseThrow();

    server.close();
    assertThat(second.isAlive()).isFalse();
    assertThat(server.directory()).doesNotExist();
  }

  @Test
  void aServerOrAStepThatFailsIsReportedWithItsLog() {
    List<String> failing = List.of("sh", "-c", "echo out of $((6 * 7)); exit 1");

    assertThatThrownBy(() -> server.start(failing, () -> false))
        .hasMessageContainingAll("did not start", "out of 42");
    assertThatThrownBy(() -> server.run(failing))
        .hasMessageContainingAll("could not run", "out of 42");
  }

  private List<Long> pids() {
    try {
      return Files.readAllLines(pids).stream().map(Long::valueOf).toList();
    } catch (IOException e) {
      return List.of();
    }
  }
}
