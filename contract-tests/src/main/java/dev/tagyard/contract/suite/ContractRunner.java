package dev.tagyard.contract.suite;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.tagyard.contract.Contract;
import dev.tagyard.contract.StoreFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs contracts against any factory, with no test class. */
public final class ContractRunner {
  /** JUnit makes the test instances, on the calling thread, and takes no argument for them. */
  private static final ThreadLocal<StoreFactory> FACTORY = new ThreadLocal<>();

  private ContractRunner() {}

  /**
   * Runs the tests that {@code contract} declares or inherits, on this thread.
   *
   * @param contract {@link StoreContract}, or one of its parts
   */
  public static List<Verdict> run(StoreFactory factory, Class<? extends Contract> contract) {
    if (!contract.isAssignableFrom(StoreContract.class)) {
      throw new IllegalArgumentException(contract.getName() + " is no part of StoreContract");
    }
    var verdicts = new Verdicts();
    FACTORY.set(factory);
    try {
      LauncherFactory.create().execute(request(contract), verdicts);
    } finally {
      FACTORY.remove();
    }
    return List.copyOf(verdicts.all);
  }

  private static LauncherDiscoveryRequest request(Class<?> contract) {
    PostDiscoveryFilter partOfContract =
        test ->
            FilterResult.includedIf(
                declarer(test.getSource()).filter(it -> it.isAssignableFrom(contract)).isPresent());
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(selectClass(Subject.class))
        .filters(EngineFilter.includeEngines("junit-jupiter"), partOfContract)
        .enableImplicitConfigurationParameters(false)
        .configurationParameter("junit.jupiter.execution.timeout.default", "120s")
        .build();
  }

  private static Optional<Class<?>> declarer(Optional<TestSource> source) {
    return source
        .filter(MethodSource.class::isInstance)
        .map(method -> ((MethodSource) method).getJavaMethod().getDeclaringClass());
  }

  static final class Subject implements StoreContract {
    private final StoreFactory factory = FACTORY.get();

    @Override
    public StoreFactory factory() {
      return factory;
    }
  }

  private static final class Verdicts implements TestExecutionListener {
    private final List<Verdict> all = new ArrayList<>();

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
      if (test.isTest() || result.getThrowable().isPresent()) {
        Class<?> contract = declarer(test.getSource()).orElse(StoreContract.class);
        all.add(
            new Verdict(contract.getSimpleName(), test.getDisplayName(), result.getThrowable()));
      }
    }
  }
}
