package dev.tagyard.evaluation;

import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.suite.StoreContract;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code evaluate} command. */
@Command(
    name = "evaluate",
    sortOptions = false,
    showDefaultValues = true,
    showAtFileInUsageHelp = true,
    description =
        "Runs one workload and the contracts on each store, in a schema, table, prefix or folder of"
            + " its own that it then removes, and writes report.md and report.html.")
public final class EvaluateCommand implements Callable<Integer> {
  private final List<StoreFactory> known;
  private final PrintWriter console;

  @Parameters(
      paramLabel = "STORE",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description =
          "A store's name, for a test server, or the store URL of your own. By default, every test server.")
  private List<String> stores = new ArrayList<>();

  @Option(names = "--out", paramLabel = "FOLDER", description = "Where the report goes.")
  private Path out = Path.of("target", "evaluation");

  @Option(names = "--no-contracts", description = "Runs only the workload.")
  private boolean noContracts;

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiplies the data and the calls: 0.01 to 100.")
  private double scale = 1;

  @Option(names = "--read-price", paramLabel = "DOLLARS", description = "For a million read units.")
  private double readPrice = 0.125;

  @Option(
      names = "--write-price",
      paramLabel = "DOLLARS",
      description = "For a million write units.")
  private double writePrice = 0.625;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  @SuppressWarnings("UnusedVariable") // Picocli reads it.
  private boolean help;

  private EvaluateCommand(List<StoreFactory> known, PrintWriter console) {
    this.known = known;
    this.console = console;
  }

  public static void main(String[] arguments) {
    // Contracts break things on purpose, and the engine logs that. Failures reach the report.
    LogManager.getLogManager().reset();
    var known =
        ServiceLoader.load(StoreFactory.class).stream().map(ServiceLoader.Provider::get).toList();
    System.exit(run(known, new PrintWriter(System.err, true, StandardCharsets.UTF_8), arguments));
  }

  /**
   * Runs the command with these adapters' factories.
   *
   * @return 0 if every store passed, 1 if one failed, and 2 if the command could not be carried out
   */
  public static int run(List<StoreFactory> known, PrintWriter console, String... arguments) {
    var command = new EvaluateCommand(known, console);
    return new CommandLine(command)
        .setParameterExceptionHandler((failure, given) -> command.refuse(failure))
        .setExecutionExceptionHandler((failure, line, parsed) -> command.refuse(failure))
        .execute(arguments);
  }

  @Override
  public Integer call() throws IOException {
    var size = new Scale(scale);
    var prices = new Prices(readPrice, writePrice);
    List<StoreFactory> factories =
        stores.isEmpty() ? known : stores.stream().map(this::find).toList();
    makeFolder();

    List<Finding> findings = evaluate(factories, size);

    List<Section> report = new Report(findings, size, prices).sections();
    Path markdown = Files.writeString(out.resolve("report.md"), MarkdownPage.of(report));
    Path html = Files.writeString(out.resolve("report.html"), HtmlPage.of(report));
    findings.forEach(
        store -> store.problems().forEach(line -> say(store.name() + " failed: " + line)));
    say("wrote " + markdown + " and " + html);
    return findings.stream().allMatch(store -> store.problems().isEmpty()) ? 0 : 1;
  }

  private void makeFolder() {
    try {
      Files.createDirectories(out);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "cannot make the folder " + out + "; give another with --out", e);
    }
  }

  private List<Finding> evaluate(List<StoreFactory> factories, Scale size) {
    try (var evaluation = new Evaluation(factories, this::say)) {
      var stopped = new AtomicBoolean();
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    stopped.set(true);
                    evaluation.close();
                  },
                  "remove-sandboxes"));
      List<Finding> measured = evaluation.runWorkload(size);
      List<Finding> findings =
          noContracts ? measured : evaluation.runContracts(measured, StoreContract.class);
      if (stopped.get()) {
        throw new IllegalStateException("interrupted, so no report is written");
      }
      return findings;
    }
  }

  private StoreFactory find(String store) {
    for (StoreFactory factory : known) {
      Optional<StoreFactory> found =
          store.equalsIgnoreCase(factory.name()) ? Optional.of(factory) : factory.at(store);
      if (found.isPresent()) {
        return found.get();
      }
    }
    List<String> names =
        known.stream().map(factory -> factory.name().toLowerCase(Locale.ROOT)).toList();
    // What follows the first word may hold a password.
    throw new IllegalArgumentException(
        "no adapter takes '%s'; give a store URL, or one of %s"
            .formatted(store.replaceFirst("(?s)[^\\w+.-].*", "..."), String.join(", ", names)));
  }

  private int refuse(Exception failure) {
    say(Redaction.of(failure));
    return 2;
  }

  private void say(String line) {
    console.println("evaluate: " + line);
  }
}
