package dev.tagyard.bench.part;

import dev.tagyard.bench.load.Load;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.question.Peers;
import dev.tagyard.bench.report.Report;
import dev.tagyard.bench.rig.Lazy;
import dev.tagyard.bench.rig.Rig;
import dev.tagyard.bench.rig.Settings;
import dev.tagyard.bench.rig.StoreKind;
import java.util.function.Supplier;

/** What a part works with. */
public record Run(Settings settings, Rig rig, Lazy<Peers> peers, Report report) {
  String store() {
    return rig.kind().label();
  }

  /** The goals for questions and writes are set on PostgreSQL. */
  boolean hasGoals() {
    return rig.kind() == StoreKind.POSTGRESQL;
  }

  /** Warms up with this load, then measures it. */
  Load.Result sustain(Load load, Supplier<Request> requests) {
    load.during(settings.warmUp(), requests);
    return load.during(settings.window(), requests);
  }
}
