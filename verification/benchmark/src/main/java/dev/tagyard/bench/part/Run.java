package dev.tagyard.bench.part;

import dev.tagyard.bench.load.Load;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.question.Peers;
import dev.tagyard.bench.report.Goals;
import dev.tagyard.bench.report.Report;
import dev.tagyard.bench.rig.Lazy;
import dev.tagyard.bench.rig.Rig;
import dev.tagyard.bench.rig.Settings;
import dev.tagyard.bench.rig.StoreKind;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * What a part works with.
 *
 * @param released whether the rig serves the earlier release, and not this checkout
 */
public record Run(Settings settings, Rig rig, boolean released, Lazy<Peers> peers, Report report) {
  /** The name of its column. */
  public String store() {
    return rig.kind().label() + (released ? ", released" : "");
  }

  Goals goals() {
    return report.goals(released);
  }

  /** The goals for questions and writes are set on PostgreSQL. */
  boolean hasGoals() {
    return rig.kind() == StoreKind.POSTGRESQL;
  }

  /** Warms up with this load, then measures it. */
  Load.Result sustain(Load load, Duration warmUp, Supplier<Request> requests) {
    load.during(warmUp, requests);
    return load.during(settings.window(), requests);
  }
}
