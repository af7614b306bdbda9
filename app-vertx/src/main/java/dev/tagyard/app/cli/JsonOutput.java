package dev.tagyard.app.cli;

import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.JsonWriter;
import java.io.PrintWriter;
import picocli.CommandLine;

/** Prints a command's result as indented JSON, in ASCII so that any terminal can show it. */
final class JsonOutput {
  private static final int LAST_ASCII = 127;

  private JsonOutput() {}

  static <T> void print(CommandLine command, T result, JsonWriter<T> writer) {
    PrintWriter out = command.getOut();
    out.println(
        Json.write(
            json ->
                writer.write(
                    json.setHighestNonEscapedChar(LAST_ASCII).useDefaultPrettyPrinter(), result)));
    out.flush();
  }
}
