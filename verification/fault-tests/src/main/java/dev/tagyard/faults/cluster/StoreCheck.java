package dev.tagyard.faults.cluster;

import dev.tagyard.app.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Optional;

/** The command {@code tagyard check}. */
final class StoreCheck {
  private StoreCheck() {}

  /** What it printed about the tenants that are not clean, if it failed. */
  static Optional<String> complaintAbout(String storeUrl) {
    var text = new StringWriter();
    var writer = new PrintWriter(text);
    int exit =
        Main.commandLine(Map.of())
            .setOut(writer)
            .setErr(writer)
            .execute("check", "--store", storeUrl);
    return exit == 0
        ? Optional.empty()
        : Optional.of(text.toString().replaceAll("(?m)^.*: clean\\R", ""));
  }
}
