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
  BYTES,
  RESTART,
  QUESTIONS,
  EMBEDDED,
  CONDITIONS,
  READS,
  STRUCTURE,
  GROWTH,
  WRITES,
  NEIGHBOURS,
  TYPEAHEAD,
  RULES,
  SHUFFLED,
  TAGGERS,
  CATALOG,
  TENANTS,
  EXPIRY,
  BURST,
  STREAMS,
  HISTORY,
  SOAK,
  LARGE;

  public boolean isDefault() {
    return this != SOAK && this != LARGE;
  }

  public boolean appliesTo(Run run) {
    return stores().contains(run.rig().kind())
        && (!run.released()
            || Set.of(BYTES, RESTART, QUESTIONS, READS, WRITES, RULES).contains(this));
  }

  /**
   * Whether it fills the table of goals, or needs the corpus before a part that does changes it.
   */
  public boolean goesFirst(Run run) {
    return run.hasGoals() ? compareTo(RULES) <= 0 : Set.of(FILES, BYTES, RULES).contains(this);
  }

  private Set<StoreKind> stores() {
    return switch (this) {
      case BYTES, QUESTIONS, READS, WRITES -> Set.of(POSTGRESQL, SQLITE, REDIS);
      case FILES -> Set.of(POSTGRESQL, SQLITE);
      case EXPIRY, BURST, RULES, STREAMS -> Set.of(POSTGRESQL, REDIS);
      case RESTART,
          STRUCTURE,
          TYPEAHEAD,
          LARGE,
          EMBEDDED,
          CONDITIONS,
          GROWTH,
          HISTORY,
          NEIGHBOURS,
          SHUFFLED,
          TAGGERS,
          CATALOG,
          TENANTS,
          SOAK ->
          Set.of(POSTGRESQL);
    };
  }

  public void measure(Run run) {
    switch (this) {
      case FILES -> LargeFiles.measure(run);
      case BYTES -> StoredBytes.measure(run);
      case RESTART -> Restart.measure(run);
      case QUESTIONS -> Questions.overHttp(run);
      case EMBEDDED -> Questions.embedded(run);
      case CONDITIONS -> Extremes.longConditions(run);
      case READS -> Rates.reads(run);
      case STRUCTURE -> Structure.measure(run);
      case TYPEAHEAD -> TagPicker.measure(run);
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
      case HISTORY -> History.measure(run);
      case SOAK -> Soak.measure(run);
      case LARGE -> TenfoldData.measure(run);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
