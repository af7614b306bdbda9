package dev.tagyard.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.app.monitor.AsyncLogHandler;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/**
 * The {@code tagyard} command. A subcommand is a picocli class that is listed here. It reports an
 * error by throwing, which {@link ErrorReporter} turns into one line and a non-zero exit.
 */
@Command(
    name = "tagyard",
    description = "A tagging service for any application's objects.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      ServeCommand.class,
      ImportCommand.class,
      UndoCommand.class,
      ExportCommand.class,
      CopyCommand.class,
      CheckCommand.class,
      KeyCommand.class,
    })
public final class Main {
  private static final String LOG_FORMAT = "java.util.logging.SimpleFormatter.format";

  private Main() {}

  public static void main(String[] args) {
    System.getProperties().putIfAbsent(LOG_FORMAT, "%1$tFT%1$tT.%1$tL%1$tz %4$s %5$s%6$s%n");
    System.getProperties()
        .putIfAbsent("java.util.logging.manager", AsyncLogHandler.Manager.class.getName());
    OutOfMemoryExit.install();
    System.exit(commandLine(System.getenv()).execute(args));
  }

  /** The command line, ready to execute, with the variables that it is to see. */
  public static CommandLine commandLine(Map<String, String> variables) {
    var environment = new Environment(variables);
    var errors = new ErrorReporter(environment);
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setDefaultValueProvider(environment)
        .setParameterExceptionHandler(errors)
        .setExecutionExceptionHandler(errors);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"tagyard " + requireNonNullElse(version, "(not packaged)")};
    }
  }
}
