package dev.tagyard.bench.part;

import static org.awaitility.Awaitility.await;

import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Duel;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Load;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Site;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** State writes in a tenant with 100 rules that do not fire, and in one with none. */
final class IdleRules {
  private static final int RULES = 100;
  private static final int SAMPLES = 1_000;
  private static final int ENTITIES = 1_000;
  private static final int THRESHOLD = 1_000_000_000;
  private static final TenantRequests RULED = new TenantRequests("ruled");
  private static final TenantRequests PLAIN = new TenantRequests("plain");

  private IdleRules() {}

  static void measure(Run run) {
    try (Site site = run.rig().emptySite();
        Node node = site.node();
        Connection connection = node.connect()) {
      saveRules(connection);
      var turn = new AtomicInteger();
      Function<TenantRequests, Request> write =
          tenant -> {
            int amount = turn.incrementAndGet();
            return putState(tenant, amount % ENTITIES, amount, 0);
          };
      Load load = Load.on(node.port());
      double ruled = run.sustain(load, run.settings().warmUp(), () -> write.apply(RULED)).rate();
      load.during(run.settings().window(), () -> write.apply(PLAIN));
      double plain = load.during(run.settings().window(), () -> write.apply(PLAIN)).rate();
      Duel duel =
          Duel.of(
              run.settings().samples(SAMPLES),
              () -> connection.call(write.apply(RULED)),
              () -> connection.call(write.apply(PLAIN)));
      // The rules were live all along: a larger amount sets each one off.
      connection.call(putState(RULED, ENTITIES, THRESHOLD + RULES, RULES));

      String row = "a state write with " + RULES + " idle rules on " + run.rig().kind().label();
      run.goals()
          .judgeRatio(
              row + ", from 64 connections, ms, against none",
              1000 / ruled,
              1000 / plain,
              Goal.atMost(1.3));
      run.goals()
          .judgeRatio(
              row + ", from one connection, ms, against none",
              duel.first().p50(),
              duel.second().p50(),
              Goal.atMost(2));
    }
  }

  /** Each rule reads both fields, one of which every write changes. */
  private static void saveRules(Connection connection) {
    for (int rule = 0; rule < RULES; rule++) {
      String body =
          "{\"when\":\"state.stage != 'lost' && state.amount > "
              + (THRESHOLD + rule)
              + "\",\"apply\":\"band-"
              + rule
              + "\"}";
      String job =
          connection
              .call(Request.of("PUT", RULED.path("rules/rule-" + rule), body))
              .json()
              .get("id")
              .asText();
      await()
          .pollInSameThread()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(5))
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  connection
                      .call(RULED.get("jobs/" + job))
                      .json()
                      .get("status")
                      .asText()
                      .equals("done"));
    }
  }

  private static Request putState(TenantRequests tenant, int entity, int amount, int expectedTags) {
    return tenant
        .putState(entity, "{\"stage\":\"open\",\"amount\":" + amount + "}")
        .checking(reply -> Expect.equal("tags from rules", expectedTags, reply.names().size()));
  }
}
