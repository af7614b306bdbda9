package dev.tagyard.faults.load;

import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Judge;
import dev.tagyard.faults.cluster.Node;
import dev.tagyard.faults.cluster.StoreKind;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Remains;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.WrongClock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Schedules that are days away, and a node whose clock is a year out for a while. */
public final class ClockTrial implements Trial {
  public static final Duration YEAR = Duration.ofDays(365);

  /** Long enough for the node to look for work that is due. */
  private static final Duration LASTS = Duration.ofSeconds(2);

  private final Api api;
  private final StoreKind store;
  private final String tenant;
  private final Survey survey;
  private volatile Set<Tagging> expected = Set.of();
  private volatile boolean tookPart;

  public ClockTrial(Api api, StoreKind store, String name) {
    this.api = api;
    this.store = store;
    this.tenant = "clock-" + name;
    this.survey = new Survey(api, tenant);
  }

  /** Sets the node's clock off, tries the node, and sets its clock right. */
  public void runOn(Node node, Duration offset) {
    api.require(apply("embargoed", Map.of("activateAfter", "P7D")));
    api.require(apply("kept", Map.of("activeFor", "P30D", "onEnd", "keep")));
    if (store.hasAClock()) {
      api.require(apply("lasting", Map.of("activeFor", "P30D")));
    }
    expected = survey.taggings();

    node.setClockOff(offset);
    if (store.hasAClock()) {
      tookPart =
          api.sendTo(node, Request.of("GET", "/health/ready")).isSuccess()
              || api.sendTo(node, apply("mistimed", Map.of())).isSuccess();
      api.sendTo(node, Request.of("GET", entity()));
      Waits.sleep(LASTS);
    } else {
      Waits.require("the wrong clock to take effect", () -> !survey.hasEndsToCome());
    }
    node.setClockOff(Duration.ZERO);

    api.require(apply("brief", Map.of("activeFor", "PT0.2S")));
  }

  /** Without a store's clock to check against, the log is trimmed, so only taggings are judged. */
  @Override
  public void judge(Findings findings) {
    Waits.until(() -> survey.taggings().equals(expected));
    Remains remains = survey.remains();
    var judge = new Judge(tenant, remains, findings);
    judge.wrongClock(new WrongClock(tookPart, expected, remains.taggings()));
    if (store.hasAClock()) {
      judge.untrimmed();
    }
  }

  private Request apply(String tag, Map<String, String> schedule) {
    Map<String, Object> body = new HashMap<>(schedule);
    body.putAll(Map.of("tags", List.of(tag), "tagger", "ann"));
    return Request.of("POST", entity() + "/tags").with(body);
  }

  private String entity() {
    return Request.entity(tenant, "e0");
  }
}
