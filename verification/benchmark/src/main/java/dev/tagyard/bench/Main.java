package dev.tagyard.bench;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.part.Part;
import dev.tagyard.bench.part.Run;
import dev.tagyard.bench.question.Peers;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Machine;
import dev.tagyard.bench.report.Report;
import dev.tagyard.bench.rig.Lazy;
import dev.tagyard.bench.rig.Postgres;
import dev.tagyard.bench.rig.Rig;
import dev.tagyard.bench.rig.Settings;
import dev.tagyard.bench.rig.StoreKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Runs the chosen parts on the chosen stores, and rewrites the results after each. */
@Command(
    name = "verification/benchmark/run",
    description = "Measures Tagyard against hand-written SQL. Exits with 1 if a part fails.",
    showDefaultValues = true,
    sortOptions = false)
public final class Main implements Callable<Integer> {
  private static final int TAGGINGS = 1_500_000;
  private static final double MIN_SCALE = 0.005;

  @Parameters(
      paramLabel = "PART",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "Any of ${COMPLETION-CANDIDATES}. By default, all but soak.")
  private List<Part> parts = List.copyOf(EnumSet.complementOf(EnumSet.of(Part.SOAK)));

  @Option(
      names = "--stores",
      split = ",",
      paramLabel = "STORE",
      description = "The stores to measure.")
  private List<StoreKind> stores = List.of(StoreKind.values());

  @Option(names = "--scale", description = "The size of the data. The goals are for 1.")
  private double scale = 1;

  @Option(names = "--window", description = "How long a rate is measured.")
  private Duration window = Duration.ofSeconds(4);

  @Option(names = "--soak", description = "How long the part soak lasts.")
  private Duration soak = Duration.ofMinutes(20);

  @Option(
      names = "--import-heap",
      paramLabel = "MB",
      description = "The heap of the node that imports the data.")
  private int importHeapMb = 256;

  @Option(
      names = "--out",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description =
          "The folder for the results. By default, a new one in verification/benchmark/target/results.")
  private Path out =
      Path.of(
          "verification/benchmark/target/results",
          DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss").format(LocalDateTime.now(ZoneOffset.UTC)));

  @Option(names = "--help", usageHelp = true, description = "Shows this.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    if (scale < MIN_SCALE || window.toMillis() <= 0 || soak.toSeconds() <= 0) {
      throw new ParameterException(
          new CommandLine(this),
          "--scale must be at least " + MIN_SCALE + ", and durations positive");
    }
    var settings = new Settings(scale, window, soak, importHeapMb);
    var data = new Dataset(settings.scaled(TAGGINGS));
    var report = new Report(out);
    report.goals();
    var setup = report.table("Set-up");
    Machine.describe().forEach((name, value) -> setup.put(name, "", value));
    setup.put(
        "data",
        "",
        Figures.exact(data.taggings())
            + " taggings of "
            + Figures.exact(data.entities())
            + " entities (scale "
            + Figures.number(scale)
            + ")");
    var postgres = new Lazy<>(Postgres::new);
    var peers = new Lazy<>(() -> new Peers(postgres.get(), data, settings));
    int failures = 0;
    try {
      for (StoreKind store : EnumSet.copyOf(stores)) {
        try (var rig = new Rig(store, settings, data, postgres)) {
          for (Part part : EnumSet.copyOf(parts)) {
            if (part.stores().contains(store)) {
              failures += attempt(part, new Run(settings, rig, peers, report)) ? 0 : 1;
              report.write();
            }
          }
        }
      }
    } finally {
      postgres.ifMade().ifPresent(Postgres::close);
    }
    System.out.println(Files.readString(report.write()));
    System.err.println("The results are in " + out.toAbsolutePath());
    return failures == 0 ? 0 : 1;
  }

  /**
   * Whether the part ran to its end with right answers. A missed goal is a result, not a failure.
   */
  private static boolean attempt(Part part, Run run) {
    String store = run.rig().kind().label();
    String name = part + " on " + store;
    System.err.println(name + "...");
    long start = System.nanoTime();
    try {
      run.report().table("Set-up").put(store, "", run.rig().version());
      part.measure(run);
      System.err.println(name + " took " + Math.round(Timings.secondsSince(start)) + " s");
      return true;
    } catch (RuntimeException e) {
      System.getLogger(Main.class.getName()).log(System.Logger.Level.ERROR, name + " failed", e);
      run.report()
          .table("Parts that failed")
          .put(name, "cause", e.toString().replaceAll("[|\\s]+", " "));
      return false;
    }
  }
}
