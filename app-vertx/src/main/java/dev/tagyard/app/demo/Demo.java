package dev.tagyard.app.demo;

import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Fills a tenant with a dealership, and keeps it busy until it is closed. */
public final class Demo implements AutoCloseable {
  public static final String TENANT = "dealership";

  /** The only store that a demo is put in. */
  public static final String STORE = "sqlite::memory:";

  /** How long the dealership has been open when the demo starts. */
  static final Duration PAST = Duration.ofDays(21);

  private static final Duration STEP_INTERVAL = Duration.ofSeconds(3);
  private static final int STEPS_AT_START = 12;

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "tagyard-demo"));

  private Demo(Dealership dealership) {
    // A step's result is ignored: it fails harmlessly if a user has archived its tag.
    timer.scheduleWithFixedDelay(
        dealership::step,
        STEP_INTERVAL.toMillis(),
        STEP_INTERVAL.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  /**
   * Blocks until the dealership's past is written.
   *
   * @param passTime moves the engine's clock forward, by {@link #PAST} in all
   */
  public static Demo start(Tagyard tagyard, Consumer<Duration> passTime) {
    Tenant tenant = tagyard.tenant(TENANT).as("demo");
    DemoCatalog.SYSTEM_TAGS.forEach(tag -> tagyard.system().tags().declare(tag).join());
    tenant.setPolicy(DemoCatalog.POLICY).join();
    DemoCatalog.TAGS.forEach(tag -> tenant.tags().create(tag).join());
    DemoCatalog.RULES.forEach(rule -> tenant.rules().save(rule).join());
    var dealership = new Dealership(tenant);
    dealership.open().join();
    for (int day = 0; day < PAST.toDays(); day++) {
      passTime.accept(Duration.ofHours(18));
      dealership.trade().join();
      passTime.accept(Duration.ofHours(6));
    }
    dealership.reorganise().join();
    for (int i = 0; i < STEPS_AT_START; i++) {
      dealership.step().join();
    }
    return new Demo(dealership);
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
