package dev.tagyard.faults.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Judge;
import dev.tagyard.faults.check.Promise;
import dev.tagyard.faults.cluster.Node;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Figures;
import dev.tagyard.faults.history.Tagging;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One job. */
public final class JobTrial implements Trial {
  private final Api api;
  private final JobKind kind;
  private final String tenant;
  private final List<String> entities;
  private final Set<Tagging.Key> expected;
  private volatile @Nullable String job;

  public JobTrial(Api api, JobKind kind, String name, int size) {
    this.api = api;
    this.kind = kind;
    this.tenant = Figures.label(kind) + "-" + name;
    this.entities = Fixture.entities(size);
    this.expected =
        entities.stream().flatMap(kind::leaves).collect(Collectors.toCollection(HashSet::new));
  }

  public void prepare() {
    var fixture = new Fixture(api, tenant);
    fixture.apply(entities, "old", "ann");
    fixture.apply(entities, "kept", "bob");
    if (kind == JobKind.UNDO) {
      api.insist(JobKind.MERGE_TAGS.request(tenant).as(JobKind.MERGER));
      Waits.require(tenant + " to finish its merge", () -> leadsTo("kept"));
    }
    if (kind == JobKind.ERASE_ENTITY) {
      fixture.applyAndRemove(JobKind.ERASED_ENTITY, entities.size());
    }
  }

  /** Asks one node, once. It begins the work at once, so it is the one to strike. */
  public void startOn(Node node) {
    Answer answer = api.sendTo(node, kind.request(tenant));
    if (answer.isSuccess()) {
      job = answer.body().path("id").asText();
    }
  }

  /** Returns as soon as it has taken a step, since the rest will not take long. */
  public void awaitFirstStep() {
    if (job == null) {
      return;
    }
    Waits.requireAtOnce(
        "the first step in " + tenant,
        () -> {
          JsonNode state = state();
          return !isRunning(state) || state.path("processed").asLong() > 0;
        });
  }

  /**
   * Whether some of its work is done and some is not. A tenant reads as empty during its erasure.
   */
  public boolean isMidway() {
    if (job == null) {
      return false;
    }
    JsonNode state = state();
    return isRunning(state)
        && state.path("processed").asLong() > 0
        && (kind == JobKind.ERASE_TENANT || !hasItsTaggings() || !isRedacted());
  }

  /** Asks again if the first request was not acknowledged, and writes to a merge. */
  public void followUp() {
    if (job == null) {
      api.insist(kind.request(tenant));
    }
    if (kind == JobKind.MERGE_TAGS) {
      new Fixture(api, tenant).apply(List.of("late"), "old", "cy");
      expected.add(new Tagging.Key("late", "kept", "cy"));
    }
  }

  @Override
  public void judge(Findings findings) {
    if (job == null) {
      // The first request may have made the job, whose id is then lost. Its result must still come.
      Waits.until(() -> hasItsTaggings() && hasItsTags() && isRedacted());
    } else {
      Waits.until(() -> !isRunning(state()));
      if (!state().path("status").asText().equals("done") || !hasItsCounts()) {
        findings.add(Promise.JOBS_FINISHED, "%s: its job is %s", tenant, state());
      }
    }
    if (!hasItsTags()) {
      findings.add(Promise.JOBS_FINISHED, "%s: the name 'old' leads to the wrong tag", tenant);
    }
    if (!isRedacted()) {
      findings.add(Promise.JOBS_FINISHED, "%s: an event still has the erased id", tenant);
    }
    new Judge(tenant, new Survey(api, tenant).remains(), findings).feed().result(expected);
  }

  /** A bulk change's taggings would not show that it had taken an entity twice. */
  private boolean hasItsCounts() {
    JsonNode state = state();
    return kind != JobKind.BULK
        || (state.path("processed").asInt() == entities.size()
            && state.path("changed").asInt() == entities.size());
  }

  private boolean hasItsTaggings() {
    return new Survey(api, tenant)
        .taggings().stream().map(Tagging::key).collect(Collectors.toSet()).equals(expected);
  }

  private boolean isRedacted() {
    return new Survey(api, tenant)
        .remains().feed().stream()
            .map(Event::tagging)
            .noneMatch(tagging -> tagging != null && kind.redacts(tagging.key()));
  }

  private boolean hasItsTags() {
    return leadsTo(kind.leavesOldAs());
  }

  private boolean leadsTo(String name) {
    Answer old = api.insist(Request.of("GET", Request.tenant(tenant) + "/tags/old"));
    return old.body().path("name").asText().equals(name);
  }

  private JsonNode state() {
    return api.insist(Request.of("GET", kind.pathOfJob(tenant, requireNonNull(job)))).body();
  }

  private static boolean isRunning(JsonNode state) {
    return state.path("status").asText().equals("running");
  }
}
