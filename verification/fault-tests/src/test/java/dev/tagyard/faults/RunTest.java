package dev.tagyard.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.faults.check.Promise;
import dev.tagyard.faults.history.Figures;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Short runs with real processes. The time limit is for a machine that is busy with other work. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class RunTest {
  @Test
  void everyPromiseHoldsThroughOneFaultOfEachKind() {
    Report report =
        run(
            "--store postgresql-standby --operations 1500 --faults 8 --backups 1 --pause PT3S --job-size 50 --drills 1");

    assertThat(report.findings().broken()).as("%s", report).isEmpty();
    assertThat(Fault.values())
        .allSatisfy(
            fault -> assertThat(report.figures().get("faults: " + Figures.label(fault))).isOne());
    assertThat(
            List.of(
                "writes acknowledged",
                "writes repeated with their key",
                "writes refused",
                "reads",
                "searches",
                "ends",
                "deliveries",
                "writes of a state",
                "writes of a grouped tag",
                "rule firings",
                "events streamed",
                "backups restored",
                "imports started just before a fault",
                "jobs started just before a fault",
                "drills: killed during merge-tags",
                "drills: killed during a delivery",
                "replies lost: store to node",
                "replies lost: node to client"))
        .allSatisfy(figure -> assertThat(report.figures().get(figure)).as(figure).isPositive());
  }

  @Test
  void catchesAStoreThatForgetsWhatItAcknowledged() {
    Report report =
        run(
            "--store forgetful-redis --operations 600 --faults 1 --only kill-store --job-size 0 --drills 0 --backups 0");

    assertThat(report.findings().broken())
        .as("%s", report)
        .contains(Promise.NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void refusesAFaultThatTheStoreCannotHave() {
    assertThat(options("--store dynamodb --only kill-store").objection())
        .contains("kill-store does not apply to dynamodb");
  }

  @Test
  void aSeedFixesTheOrderOfFaults() {
    List<Fault> kinds = List.of(Fault.values());

    assertThat(Fault.deal(kinds, 50, new Random(7)))
        .hasSize(50)
        .containsAll(kinds)
        .isEqualTo(Fault.deal(kinds, 50, new Random(7)))
        .isNotEqualTo(Fault.deal(kinds, 50, new Random(8)));
  }

  private static Report run(String arguments) {
    return new Run(options("--nodes 2 --clients 8 --logs target/logs " + arguments), line -> {})
        .perform();
  }

  private static Options options(String arguments) {
    var main = new Main();
    main.commandLine().parseArgs(arguments.split(" "));
    return main.options;
  }
}
