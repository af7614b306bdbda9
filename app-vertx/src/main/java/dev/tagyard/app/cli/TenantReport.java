package dev.tagyard.app.cli;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCopy;
import java.io.PrintWriter;
import java.util.List;

/** The output of a command that goes through tenants: a line for each as it is done. */
final class TenantReport implements AutoCloseable {
  private final String task;
  private final PrintWriter out;
  private final Meter meter;
  private long tenants;
  private long faults;

  TenantReport(String task, PrintWriter out) {
    this.task = task;
    this.out = out;
    this.meter = new Meter(task);
  }

  Progress progress() {
    return meter;
  }

  void success(TenantId tenant, String line) {
    print(tenant, List.of(line));
  }

  void fault(TenantId tenant, List<String> lines) {
    faults++;
    print(tenant, lines);
  }

  void copied(TenantCopy copy) {
    String line = Words.of(copy.outcome()) + "; " + copy.detail();
    if (copy.outcome() == TenantCopy.Outcome.FAILED) {
      fault(copy.tenant(), List.of(line));
    } else {
      success(copy.tenant(), line);
    }
  }

  /** Prints a line that is about no one tenant. */
  void remark(String line) {
    meter.clear();
    out.printf("%s%n", line).flush();
  }

  /** Fails the command if any tenant had a fault. */
  void finish() {
    if (faults > 0) {
      throw Code.PRECONDITION_FAILED.refusal(
          "the %s failed for %d of %d tenants", task, faults, tenants);
    }
    if (tenants == 0) {
      out.printf("the store has no tenants to %s%n", task).flush();
    }
  }

  @Override
  public void close() {
    meter.close();
  }

  private void print(TenantId tenant, List<String> lines) {
    tenants++;
    meter.clear();
    lines.forEach(line -> out.printf("%s: %s%n", tenant, line));
    out.flush();
  }
}
