package dev.tagyard.evaluation;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.cost.Cost;
import dev.tagyard.contract.cost.Meter;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.engine.Caches;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.Store;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The workload on one store, in a sandbox of its own and on a test clock. */
final class Trial {
  private static final int COST_SAMPLES = 7;

  /** The first burst also makes its tenant. */
  private static final int BURST_SAMPLES = 2;

  private final Sandbox sandbox;
  private final Nodes nodes;
  private final Scale scale;
  private final Workload workload;
  private final Background background;
  private final Meter meter = new Meter();
  private final Map<Row, Cost> costs = new EnumMap<>(Row.class);
  private final Map<Row, Timing> timings = new EnumMap<>(Row.class);

  private Trial(Sandbox sandbox, Nodes nodes, Scale scale) {
    this.sandbox = sandbox;
    this.nodes = nodes;
    this.scale = scale;
    workload = new Workload(scale);
    background = new Background(nodes, scale);
  }

  static Measures run(StoreFactory factory, Scale scale) {
    try (Sandbox sandbox = factory.newSandbox();
        var nodes = new Nodes(sandbox)) {
      return new Trial(sandbox, nodes, factory.isEmulator() ? scale.forEmulator() : scale)
          .measure(factory);
    }
  }

  private Measures measure(StoreFactory factory) {
    Pair timed = startPair(sandbox::open);
    OptionalLong bytesPerTagging = load(timed.direct().tenant(Nodes.TENANT));
    var countsRequests = new AtomicBoolean();
    Pair metered =
        startPair(
            () -> {
              Optional<Store> own = sandbox.openMetered(meter);
              countsRequests.set(own.isPresent());
              return own.orElseGet(() -> new MeteredStore(sandbox.open(), meter));
            });

    workload.warm(metered.direct().tenant(Nodes.TENANT), COST_SAMPLES);
    workload
        .calls()
        .forEach(
            (row, call) -> {
              count(
                  row,
                  COST_SAMPLES,
                  n -> meter.measure(() -> call.make(metered.tenantFor(row), n).join()));
              if (!factory.isEmulator()) {
                timings.put(row, time(timed.tenantFor(row), call));
              }
            });
    count(
        Row.EXPIRIES,
        BURST_SAMPLES,
        n -> background.costOfExpiries(metered.direct().tenant("expiries"), meter));
    count(
        Row.EVENT_DELAY,
        COST_SAMPLES,
        n -> background.costOfEvent(metered.direct().tenant("events"), meter, n));
    // These come last, since they start the nodes whose schedulers would disturb the rest.
    if (!factory.isEmulator()) {
      timings.put(Row.EXPIRIES, background.timeExpiries());
      timings.put(Row.EVENT_DELAY, background.timeEvents());
    }
    return new Measures(
        sandbox.describe(),
        workload.taggings(),
        bytesPerTagging,
        countsRequests.get(),
        costs,
        timings);
  }

  /** Returns the bytes that each tagging added. */
  private OptionalLong load(Tenant tenant) {
    workload.createTags(tenant);
    OptionalLong before = sandbox.storedBytes();
    workload.load(tenant);
    return sandbox.storedBytes().stream()
        .map(after -> (after - before.orElseThrow()) / workload.taggings())
        .findAny();
  }

  private void count(Row row, int samples, IntFunction<Cost> sample) {
    costs.put(
        row, IntStream.range(0, samples).mapToObj(sample).min(Cost.CHEAPEST_FIRST).orElseThrow());
  }

  private Timing time(Tenant tenant, Workload.Call call) {
    var numbers = new AtomicInteger(COST_SAMPLES);
    Supplier<CompletableFuture<?>> next = () -> call.make(tenant, numbers.getAndIncrement());
    Timing.throughput(scale.burst(), Scale.CALLERS, warmUp -> next.get());
    long[] latencies = Timing.latencies(scale.singleCalls(), next);
    return Timing.of(
        latencies, Timing.throughput(scale.burst(), Scale.CALLERS, number -> next.get()));
  }

  private Pair startPair(Supplier<Store> store) {
    Tagyard direct =
        nodes.startOn(store.get(), node -> node.withoutBackgroundWork().indexMemory(0));
    Tagyard indexed = nodes.startOn(store.get(), Tagyard.Builder::withoutBackgroundWork);
    // Otherwise the store answers the index's row until the build ends.
    Caches.of(indexed).awaitIndexBuilds();
    return new Pair(direct, indexed);
  }

  /** The index would hide the store, so only its own row has it. */
  private record Pair(Tagyard direct, Tagyard indexed) {
    Tenant tenantFor(Row row) {
      return (row == Row.BY_SEVERAL_TAGS_INDEXED ? indexed : direct).tenant(Nodes.TENANT);
    }
  }
}
