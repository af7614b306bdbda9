package dev.tagyard.app.cli;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCopy;
import java.io.PrintWriter;
import java.util.List;

/** Prints a line for each tenant as a command finishes with it. */
final class TenantReport implements AutoCloseable {
  private final String task;
  private final PrintWriter out;
  private final ProgressDisplay progress;
  private long tenants;
  private long failures;

  TenantReport(String task, PrintWriter out) {
    this.task = task;
    this.out = out;
    this.progress = new ProgressDisplay(task);
  }

  Progress progress() {
    return progress;
  }

  void success(TenantId tenant, String line) {
    print(tenant, List.of(line));
  }

  void failure(TenantId tenant, List<String> lines) {
    failures++;
    print(tenant, lines);
  }

  void copied(TenantCopy copy) {
    String line = Words.of(copy.outcome()) + "; " + copy.detail();
    if (copy.outcome() == TenantCopy.Outcome.FAILED) {
      failure(copy.tenant(), List.of(line));
    } else {
      success(copy.tenant(), line);
    }
  }

  /** Prints a line with no tenant prefix. */
  void printLine(String line) {
    progress.clear();
    out.printf("%s%n", line).flush();
  }

  /** Fails the command if it failed for any tenant. */
  void finish() {
    if (failures > 0) {
      throw Code.PRECONDITION_FAILED.refusal(
          "the %s failed for %d of %d tenants", task, failures, tenants);
    }
    if (tenants == 0) {
      out.printf("the store has no tenants to %s%n", task).flush();
    }
  }

  @Override
  public void close() {
    progress.close();
  }

  private void print(TenantId tenant, List<String> lines) {
    tenants++;
    progress.clear();
    lines.forEach(line -> out.printf("%s: %s%n", tenant, line));
    out.flush();
  }
}
