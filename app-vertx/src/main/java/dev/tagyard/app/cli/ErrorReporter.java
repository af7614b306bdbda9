package dev.tagyard.app.cli;

import dev.tagyard.app.monitor.Passwords;
import dev.tagyard.domain.Refusal;
import dev.tagyard.port.StoreException;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Reports each error as one line. A misused command exits with 2, and a failed one with 1. */
record ErrorReporter(Environment environment)
    implements IParameterExceptionHandler, IExecutionExceptionHandler {
  @Override
  public int handleParseException(ParameterException misuse, String[] args) {
    CommandLine command = misuse.getCommandLine();
    String source =
        environment
            .variableOf(misuse.getArgSpec())
            .map(name -> " (" + name + " is set)")
            .orElse("");
    report(
        command,
        "%s%s; see %s --help"
            .formatted(misuse.getMessage(), source, command.getCommandSpec().qualifiedName()));
    return ExitCode.USAGE;
  }

  @Override
  public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
    Throwable cause = failure;
    while (cause instanceof CompletionException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    boolean explained = cause instanceof Refusal || cause instanceof StoreException;
    report(command, explained ? String.valueOf(cause.getMessage()) : cause.toString());
    return ExitCode.SOFTWARE;
  }

  private static void report(CommandLine command, String message) {
    String line = String.join(" ", message.lines().map(String::strip).toList());
    command.getErr().println("tagyard: " + Passwords.mask(line));
    command.getErr().flush();
  }
}
