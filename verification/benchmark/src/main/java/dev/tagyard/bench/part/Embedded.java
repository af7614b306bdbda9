package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.load.Trickle;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Vitals;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.Search;
import dev.tagyard.engine.Caches;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.postgres.PostgresStore;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Tagyard in this process, on a corpus in PostgreSQL. Its questions wait for the index. */
final class Embedded implements AutoCloseable {
  private final Tagyard tagyard;

  Embedded(Corpus corpus) {
    tagyard = Tagyard.on(PostgresStore.open(corpus.site().url())).build();
    Caches.of(tagyard).awaitIndexBuilds();
  }

  /** The quicker of two builds, since the first may run cold code. A corpus is timed only once. */
  static double buildSeconds(Corpus corpus) {
    return corpus.buildSeconds(
        () -> {
          try (var embedded = new Embedded(corpus)) {
            return Math.min(embedded.buildIndex(), embedded.buildIndex());
          }
        });
  }

  Tenant tenant() {
    return tagyard.tenant(TenantRequests.MAIN.name());
  }

  /** Builds the index afresh, and returns the seconds that took: here even a count waits for it. */
  double buildIndex() {
    Caches.of(tagyard).evictAllIndexes();
    return Timings.secondsOf(
        () -> tenant().entities(Search.where(Filter.A_AND_B.query()).counted()).join());
  }

  /** Has the index read its applied times, and returns the seconds that took. */
  double loadTimes() {
    return Timings.secondsOf(
        () ->
            tenant()
                .rankedEntities(Search.where(Filter.A_AND_B.query()), RankedEntity.By.TAGGED_AT)
                .join());
  }

  /** The heap that is freed by dropping the index. */
  long dropIndex() {
    long with = Vitals.liveBytes(ManagementFactory.getMemoryMXBean());
    Caches.of(tagyard).evictAllIndexes();
    // A worker lets go of it a moment later.
    Trickle.sleep(Duration.ofSeconds(1));
    long freed = with - Vitals.liveBytes(ManagementFactory.getMemoryMXBean());
    // Were it still reachable, it would seem to cost nothing.
    Expect.that(freed > 0, "dropping the index freed no memory");
    return freed;
  }

  /** What the engine counts against its budget. */
  long estimatedIndexBytes() {
    return tagyard.stats().indexMemory().used();
  }

  @Override
  public void close() {
    tagyard.close();
  }
}
