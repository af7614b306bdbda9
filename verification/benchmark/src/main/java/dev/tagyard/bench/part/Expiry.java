package dev.tagyard.bench.part;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Load;
import dev.tagyard.bench.load.Subscribers;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.load.Trickle;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Goals;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Rig;
import dev.tagyard.bench.rig.Site;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** How promptly the ends of taggings are worked off. */
final class Expiry {
  static final String HEADING = "Schedules and streams";

  private static final int ENDS = 200;
  private static final Duration LEAD = Duration.ofSeconds(3);
  private static final int BURST = 100_000;
  private static final Duration PAUSE_BETWEEN_WRITES = Duration.ofMillis(20);
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private Expiry() {}

  /** Nothing touches the tenant while its taggings end, so only the scheduler can end them. */
  static void delay(Run run) {
    Rig.Crowd crowd = run.rig().crowd();
    var tenant = new TenantRequests("expiring");
    try (Node writer = crowd.site().node();
        Node other = crowd.site().node()) {
      writer.call(tenant.apply(0, List.of("brief"), "ann"));
      try (var subscriber = new Subscribers(other.port(), tenant, writer.head(tenant), 1)) {
        expire(run, tenant, writer, subscriber, run.settings().window());
        Timings delays = expire(run, tenant, writer, subscriber, run.settings().longWindow());
        String row =
            run.store()
                + ": from an end to a subscriber on another node, among "
                + Figures.exact(crowd.tenants())
                + " tenants, ms";
        Goals goals = run.report().goals(HEADING);
        goals.judge(row + ", p99", delays.p99(), Goal.under(250));
        goals.note(row + ", p50", Figures.number(delays.p50()));
      }
    }
  }

  private static Timings expire(
      Run run, TenantRequests tenant, Node writer, Subscribers subscriber, Duration span) {
    int ends = run.settings().samples(ENDS);
    long before = writer.head(tenant);
    Instant first = Instant.now().plus(LEAD);
    var random = new Random(before);
    Load.on(writer.port())
        .times(
            ends,
            n ->
                tenant.applyEnding(
                    before + n,
                    "brief",
                    "endsAt",
                    first.plusMillis(random.nextLong(span.toMillis()))));
    subscriber.awaitEvent(before + ends);
    Expect.that(Instant.now().isBefore(first), "the first end came before all were scheduled");
    return subscriber.awaitEvent(before + 2L * ends);
  }

  static void burst(Run run) {
    var data = new Dataset(run.settings().scaled(BURST));
    var tenant = new TenantRequests("burst");
    try (Site site = run.rig().emptySite();
        Node node = site.node();
        Connection connection = node.connect()) {
      node.importRows(new TenantRequests("warm-up"), data.rows().limit(data.taggings() / 3));
      double importSeconds = node.importRows(new TenantRequests("plain"), data.rows());
      Instant end =
          Instant.now()
              .plusMillis((long) (1_600 * importSeconds))
              .plus(LEAD)
              .truncatedTo(ChronoUnit.MILLIS);
      node.importCsv(
          tenant, Dataset.Row.HEADER + ",ends_at", data.rows().map(row -> row.csv() + "," + end));
      connection.call(tenant.apply(0, List.of("single"), "ann"));
      long before = tenant.head(connection);
      Expect.that(Instant.now().isBefore(end), "the end came before the import was over");
      Trickle.sleep(Duration.between(Instant.now(), end));

      Timings writes = writeUntilDrained(tenant, connection, before + data.taggings());
      double drainSeconds = Duration.between(end, Instant.now()).toNanos() / 1e9;
      expectOneEventEach(tenant, connection, before, data);
      Goals goals = run.report().goals(HEADING);
      goals.judgeRatio(
          run.store()
              + ": ends a second, of "
              + Figures.exact(data.taggings())
              + " at one instant, against their import",
          data.taggings() / drainSeconds,
          data.taggings() / importSeconds,
          Goal.atLeast(0.5));
      goals.note(
          run.store() + ": single applies meanwhile, ms (p50 / p99)", Figures.percentiles(writes));
    }
  }

  /** Each write adds one event, so the head tells how many ends have been committed. */
  private static Timings writeUntilDrained(
      TenantRequests tenant, Connection connection, long drainedHead) {
    var writes = new Timings();
    long start = System.nanoTime();
    do {
      Expect.that(System.nanoTime() - start < PATIENCE.toNanos(), "the ends were not worked off");
      writes.time(
          () -> connection.call(tenant.apply(writes.count() + 1, List.of("single"), "ann")));
      Trickle.sleep(PAUSE_BETWEEN_WRITES);
    } while (tenant.head(connection) - writes.count() < drainedHead);
    return writes;
  }

  private static void expectOneEventEach(
      TenantRequests tenant, Connection connection, long after, Dataset data) {
    Set<String> awaited =
        data.rows()
            .map(row -> Dataset.id(row.entity()) + " " + Dataset.name(row.tag()))
            .collect(Collectors.toCollection(HashSet::new));
    long head = tenant.head(connection);
    for (long position = after; position < head; ) {
      JsonNode page =
          connection
              .call(tenant.get("events?types=tagging.expired&limit=1000&after=" + position))
              .json();
      for (JsonNode event : page.get("items")) {
        String tagging =
            event.at("/data/entity/id").asText() + " " + event.at("/data/tag/name").asText();
        Expect.that(awaited.remove(tagging), "a second or stray event for " + tagging);
      }
      position = TenantRequests.sequenceOf(page.get("next").asText());
    }
    Expect.equal("ends with no event", 0, awaited.size());
  }
}
