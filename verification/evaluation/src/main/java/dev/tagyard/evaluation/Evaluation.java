package dev.tagyard.evaluation;

import dev.tagyard.contract.Contract;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.suite.ContractRunner;
import dev.tagyard.contract.suite.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Runs the workload and the contracts on some stores. Closing it removes what a run has left. */
final class Evaluation implements AutoCloseable {
  private final Map<String, TidyFactory> stores = new LinkedHashMap<>();
  private final Consumer<String> progress;

  Evaluation(List<StoreFactory> factories, Consumer<String> progress) {
    this.progress = progress;
    for (StoreFactory factory : factories) {
      String name = factory.name();
      for (int number = 2; stores.containsKey(name); number++) {
        name = factory.name() + " " + number;
      }
      stores.put(name, new TidyFactory(factory));
    }
  }

  /** One store at a time, so that each has the machine to itself. One that fails stops no other. */
  List<Finding> runWorkload(Scale scale) {
    List<Finding> findings = new ArrayList<>();
    stores.forEach(
        (name, factory) -> {
          progress.accept(name + ": running the workload");
          try {
            findings.add(
                new Finding(name, Optional.of(Trial.run(factory, scale)), List.of(), List.of()));
          } catch (RuntimeException | AssertionError e) {
            findings.add(new Finding(name, Optional.empty(), List.of(), List.of(Redaction.of(e))));
          }
        });
    return findings;
  }

  /** Adds the verdicts of the stores that got through the workload. They run side by side. */
  List<Finding> runContracts(List<Finding> findings, Class<? extends Contract> contract) {
    Executor ownThread = task -> new Thread(task, "contracts").start();
    List<CompletableFuture<Finding>> runs =
        findings.stream()
            .map(
                finding ->
                    finding.measures().isEmpty()
                        ? CompletableFuture.completedFuture(finding)
                        : CompletableFuture.supplyAsync(() -> judge(finding, contract), ownThread))
            .toList();
    return runs.stream().map(CompletableFuture::join).toList();
  }

  private Finding judge(Finding finding, Class<? extends Contract> contract) {
    progress.accept(finding.name() + ": running the contracts");
    List<Verdict> verdicts =
        ContractRunner.run(Objects.requireNonNull(stores.get(finding.name())), contract);
    List<String> problems =
        verdicts.stream()
            .flatMap(
                verdict ->
                    verdict.failure().stream()
                        .map(
                            failure ->
                                "%s.%s: %s"
                                    .formatted(
                                        verdict.contract(), verdict.test(), Redaction.of(failure))))
            .toList();
    progress.accept(
        "%s: %d of %d contract tests passed"
            .formatted(finding.name(), verdicts.size() - problems.size(), verdicts.size()));
    return new Finding(finding.name(), finding.measures(), verdicts, problems);
  }

  @Override
  public void close() {
    stores.forEach(
        (name, factory) -> {
          try {
            factory.close();
          } catch (RuntimeException | AssertionError e) {
            progress.accept(name + ": its sandbox may be left behind: " + Redaction.of(e));
          }
        });
  }
}
