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
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
  private static final Path JAR = Path.of("app-vertx/target/tagyard.jar");
  private static final int TAGGINGS = 1_500_000;
  private static final double MIN_SCALE = 0.005;

  @Parameters(
      paramLabel = "PART",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "Any of ${COMPLETION-CANDIDATES}. By default, all but soak and large.")
  private List<Part> parts = Stream.of(Part.values()).filter(Part::isDefault).toList();

  @Option(
      names = "--stores",
      split = ",",
      paramLabel = "STORE",
      description = "The stores to measure.")
  private List<StoreKind> stores = List.of(StoreKind.values());

  @Option(
      names = "--released",
      paramLabel = "JAR",
      description =
          "An earlier release's tagyard.jar, to measure beside this checkout on PostgreSQL.")
  private @Nullable Path released;

  @Option(names = "--scale", description = "The size of the data. The goals are for 1.")
  private double scale = 1;

  @Option(names = "--window", description = "How long a rate is measured.")
  private Duration window = Duration.ofSeconds(3);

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
    if (released != null
        && !(Files.isRegularFile(released) && stores.contains(StoreKind.POSTGRESQL))) {
      throw new ParameterException(
          new CommandLine(this), "--released needs a jar that exists, and postgresql in --stores");
    }
    var settings = new Settings(scale, window, soak, importHeapMb);
    var data = new Dataset(settings.scaled(TAGGINGS));
    var report = new Report(out, released != null);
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
    if (released != null) {
      setup.put("released", "", "`" + released + "`");
    }
    var postgres = new Lazy<>(Postgres::new);
    var peers = new Lazy<>(() -> new Peers(postgres.get(), data, settings));
    List<Run> runs = new ArrayList<>();
    for (StoreKind store : EnumSet.copyOf(stores)) {
      runs.add(
          new Run(settings, new Rig(store, JAR, settings, data, postgres), false, peers, report));
      if (store == StoreKind.POSTGRESQL && released != null) {
        runs.add(
            new Run(
                settings, new Rig(store, released, settings, data, postgres), true, peers, report));
      }
    }
    int failures;
    try {
      failures = measure(runs, Part::goesFirst);
      System.err.println("The table of goals is in " + report.write().toAbsolutePath());
      failures += measure(runs, (part, run) -> !part.goesFirst(run));
    } finally {
      runs.forEach(run -> run.rig().close());
      postgres.ifMade().ifPresent(Postgres::close);
    }
    System.out.println(Files.readString(report.write()));
    System.err.println("The results are in " + out.toAbsolutePath());
    return failures == 0 ? 0 : 1;
  }

  /** Runs the chosen parts that are {@code due}, a store at a time. Returns how many failed. */
  private int measure(List<Run> runs, BiPredicate<Part, Run> due) throws IOException {
    int failures = 0;
    for (Run run : runs) {
      for (Part part : EnumSet.copyOf(parts)) {
        if (part.appliesTo(run) && due.test(part, run)) {
          failures += attempt(part, run) ? 0 : 1;
          run.report().write();
        }
      }
      run.rig().settle();
    }
    return failures;
  }

  /**
   * Whether the part ran to its end with right answers. A missed goal is a result, not a failure.
   */
  private static boolean attempt(Part part, Run run) {
    String store = run.rig().kind().label();
    String name = part + " on " + run.store();
    System.err.println(name + "...");
    long start = System.nanoTime();
    try {
      run.report().table("Set-up").put(store, "", run.rig().version());
      part.measure(run);
      long seconds = Math.round(Timings.secondsSince(start));
      System.err.println(name + " took " + seconds + " s");
      run.report()
          .table("Duration of each part, in seconds")
          .put("`" + part + "`", run.store(), Figures.exact(seconds));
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
