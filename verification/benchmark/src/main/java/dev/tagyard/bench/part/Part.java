package dev.tagyard.bench.part;

import static dev.tagyard.bench.rig.StoreKind.POSTGRESQL;
import static dev.tagyard.bench.rig.StoreKind.REDIS;
import static dev.tagyard.bench.rig.StoreKind.SQLITE;

import dev.tagyard.bench.rig.StoreKind;
import java.util.Locale;
import java.util.Set;

/**
 * The parts, in the order that they run on each store. Those that share a corpus come in the order
 * that they change it: part of it imported, then all, then added to.
 */
public enum Part {
  FILES,
  QUESTIONS,
  EMBEDDED,
  CONDITIONS,
  READS,
  GROWTH,
  WRITES,
  NEIGHBOURS,
  SHUFFLED,
  TAGGERS,
  CATALOG,
  TENANTS,
  EXPIRY,
  BURST,
  RULES,
  STREAMS,
  SOAK;

  public Set<StoreKind> stores() {
    return switch (this) {
      case QUESTIONS, READS, WRITES -> Set.of(POSTGRESQL, SQLITE, REDIS);
      case FILES -> Set.of(POSTGRESQL, SQLITE);
      case EXPIRY, BURST, RULES, STREAMS -> Set.of(POSTGRESQL, REDIS);
      case EMBEDDED, CONDITIONS, GROWTH, NEIGHBOURS, SHUFFLED, TAGGERS, CATALOG, TENANTS, SOAK ->
          Set.of(POSTGRESQL);
    };
  }

  public void measure(Run run) {
    switch (this) {
      case FILES -> LargeFiles.measure(run);
      case QUESTIONS -> Questions.overHttp(run);
      case EMBEDDED -> Questions.embedded(run);
      case CONDITIONS -> Extremes.longConditions(run);
      case READS -> Rates.reads(run);
      case GROWTH -> Growth.measure(run);
      case WRITES -> Rates.writes(run);
      case NEIGHBOURS -> Tenancy.neighbours(run);
      case SHUFFLED -> Extremes.scatteredImport(run);
      case TAGGERS -> Extremes.manyTaggers(run);
      case CATALOG -> Extremes.manyTags(run);
      case TENANTS -> Tenancy.manyTenants(run);
      case EXPIRY -> Expiry.delay(run);
      case BURST -> Expiry.burst(run);
      case RULES -> IdleRules.measure(run);
      case STREAMS -> LiveStreams.measure(run);
      case SOAK -> Soak.measure(run);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
