package dev.tagyard.app.compatibility;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** What a command line takes: its commands, flags and arguments. */
final class Commands {
  private Commands() {}

  static Surface surfaceOf(CommandSpec command) {
    var surface = new Surface();
    describe(command.name(), command, surface);
    return surface;
  }

  private static void describe(String subject, CommandSpec command, Surface surface) {
    surface.has(subject);
    for (ArgSpec argument : command.args()) {
      List<String> names = namesOf(argument);
      if (argument.required()) {
        surface.requires(subject, names.get(0));
      }
      names.forEach(name -> describe(subject + " " + name, argument, surface));
    }
    command
        .subcommands()
        .forEach((name, each) -> describe(subject + " " + name, each.getCommandSpec(), surface));
  }

  private static void describe(String subject, ArgSpec argument, Surface surface) {
    surface.has(subject);
    if (argument.arity().min() > 0) {
      surface.requires(subject, "a value");
    }
    if (argument.arity().max() > 0) {
      surface.offers(subject, "takes a value");
    }
    if (argument.isMultiValue()) {
      surface.offers(subject, "can be repeated");
    }
    if (argument.defaultValue() != null) {
      surface.offers(subject, "defaults to " + argument.defaultValue());
    }
    if (argument.completionCandidates() != null) {
      argument
          .completionCandidates()
          .forEach(word -> surface.offers(subject, "takes " + word.toLowerCase(Locale.ROOT)));
    }
  }

  private static List<String> namesOf(ArgSpec argument) {
    return argument instanceof OptionSpec option
        ? List.of(option.names())
        : List.of("argument " + ((PositionalParamSpec) argument).index().min());
  }
}
