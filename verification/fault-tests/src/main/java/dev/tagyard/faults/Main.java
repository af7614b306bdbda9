package dev.tagyard.faults;

import dev.tagyard.faults.cluster.StoreKind;
import dev.tagyard.faults.history.Figures;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command behind {@code verification/fault-tests/run}. */
@Command(
    name = "verification/fault-tests/run",
    description = "Runs Tagyard under load and faults, and exits with 1 if it broke a promise.",
    showDefaultValues = true,
    sortOptions = false)
public final class Main implements Callable<Integer> {
  @Mixin final Options options = new Options();

  @Option(names = "--help", usageHelp = true, description = "Shows this.")
  boolean help;

  public static void main(String[] args) {
    System.exit(new Main().commandLine().execute(args));
  }

  CommandLine commandLine() {
    return new CommandLine(this)
        .registerConverter(StoreKind.class, text -> constant(StoreKind.values(), text))
        .registerConverter(Fault.class, text -> constant(Fault.values(), text));
  }

  @Override
  public Integer call() {
    Optional<String> objection = options.objection();
    if (objection.isPresent()) {
      System.err.println(objection.get());
      return CommandLine.ExitCode.USAGE;
    }
    Report report = new Run(options, System.err::println).perform();
    System.out.print(report);
    return report.findings().broken().isEmpty() ? 0 : 1;
  }

  private static <E extends Enum<E>> E constant(E[] choices, String text) {
    return Stream.of(choices)
        .filter(choice -> Figures.label(choice).equals(text))
        .findAny()
        .orElseThrow(
            () ->
                new CommandLine.TypeConversionException(
                    "'"
                        + text
                        + "' is not one of "
                        + Stream.of(choices).map(Figures::label).toList()));
  }
}
