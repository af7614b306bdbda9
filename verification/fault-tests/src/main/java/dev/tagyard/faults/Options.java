package dev.tagyard.faults;

import dev.tagyard.faults.cluster.StoreKind;
import dev.tagyard.faults.history.Figures;
import dev.tagyard.faults.load.JobKind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What a run is to do. */
final class Options {
  @Option(
      names = "--store",
      description =
          "sqlite (the default), postgresql, postgresql-standby, redis, redis-cluster, dynamodb, or forgetful-redis, which must fail.")
  StoreKind store = StoreKind.SQLITE;

  @Option(
      names = "--seed",
      description = "Fixes each client's calls and the order of faults, though not their timing.")
  long seed = 1;

  @Option(names = "--operations", description = "Go on until there have been this many.")
  int operations = 100_000;

  @Option(names = "--faults", description = "How many to spread over the run.")
  int faults = 50;

  @Option(
      names = "--duration",
      description = "Stop the load after this long, however far it has got.")
  Duration duration = Duration.ofHours(1);

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "FAULT",
      description =
          "Of kill-node, kill-store, fail-over, pause-node, lose-store-replies, lose-client-replies, skew-clock and wrong-year.")
  List<Fault> only = new ArrayList<>();

  @Option(names = "--nodes", description = "Server processes: 2 or 3.")
  int nodes = 3;

  @Option(names = "--clients", description = "Calls under way at once.")
  int clients = 48;

  @Option(names = "--pause", description = "How long a node is paused; the longest lease is 20 s.")
  Duration pause = Duration.ofSeconds(22);

  @Option(
      names = "--job-size",
      description = "Entities in each job and import that meets a fault; 0 for none.")
  int jobSize = 300;

  @Option(
      names = "--drills",
      description =
          "Kills in the middle of a job and a delivery; by default, one for each kind of job.")
  int drills = JobKind.values().length;

  @Option(names = "--backups", description = "How many to take, spread over the run.")
  int backups = 3;

  @Option(
      names = "--logs",
      description = "Where the nodes' logs are left, in a folder for each store.")
  Path logs = Path.of("verification", "fault-tests", "target", "logs");

  List<Fault> kinds() {
    return Stream.of(Fault.values())
        .filter(kind -> kind.appliesTo(store) && (only.isEmpty() || only.contains(kind)))
        .toList();
  }

  /** Why they make no run, if they do not. */
  Optional<String> objection() {
    if (nodes < 2 || nodes > 3) {
      return Optional.of("--nodes must be 2 or 3");
    }
    if (operations < 1 || clients < 1 || duration.toMillis() < 1) {
      return Optional.of("--operations, --clients and --duration must be positive");
    }
    if (faults < 0 || drills < 0 || backups < 0 || jobSize < 0 || pause.isNegative()) {
      return Optional.of(
          "--faults, --drills, --backups, --job-size and --pause must not be negative");
    }
    return only.stream()
        .filter(kind -> !kind.appliesTo(store))
        .findFirst()
        .map(kind -> Figures.label(kind) + " does not apply to " + Figures.label(store));
  }
}
