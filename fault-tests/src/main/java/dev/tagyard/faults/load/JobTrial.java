package dev.tagyard.faults.load;

import static java.util.Objects.requireNonNull;

import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Judge;
import dev.tagyard.faults.check.Promise;
import dev.tagyard.faults.cluster.Node;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Figures;
import dev.tagyard.faults.history.Remains;
import dev.tagyard.faults.history.Tagging;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One job in a tenant of its own, where its whole result is known beforehand. */
public final class JobTrial {
  private final Api api;
  private final JobKind kind;
  private final String tenant;
  private final List<String> entities;
  private final Set<Tagging.Key> expected;
  private volatile @Nullable String job;

  public JobTrial(Api api, JobKind kind, int number, int size) {
    this.api = api;
    this.kind = kind;
    this.tenant = Figures.label(kind) + "-" + number;
    this.entities = IntStream.range(0, size).mapToObj(entity -> "e" + entity).toList();
    this.expected =
        entities.stream().flatMap(kind::leaves).collect(Collectors.toCollection(HashSet::new));
  }

  public JobKind kind() {
    return kind;
  }

  public void prepare() {
    apply(entities, "old", "ann");
    apply(entities, "kept", "bob");
  }

  /** Asks one node, once. It begins the work at once, so it is the one to strike. */
  public void startOn(Node node) {
    note(api.sendTo(node, kind.request(tenant)));
  }

  /** Whether it was accepted, and has not finished. */
  public boolean isRunning() {
    return job != null && status().equals("running");
  }

  /** Asks again if the first answer was lost, and writes to a merge while it runs. */
  public void followUp() {
    if (job == null) {
      note(api.insist(kind.request(tenant)));
    }
    if (kind == JobKind.MERGE_TAGS) {
      apply(List.of("late"), "old", "cy");
      expected.add(new Tagging.Key("late", "kept", "cy"));
    }
  }

  /** Waits for its end, and judges what it left. */
  public void judge(Findings findings) {
    var survey = new Survey(api, tenant);
    if (job == null) {
      // The repeat was refused, as it is when the first request has landed. That job's id is lost.
      Waits.until(
          () ->
              keys(survey.taggings()).equals(expected)
                  && api.insist(Request.of("GET", Request.tenant(tenant) + "/tags/old"))
                      .body()
                      .path("name")
                      .asText()
                      .matches("kept|"));
    } else if (!Waits.until(() -> !isRunning()) || !status().equals("done")) {
      findings.add(Promise.JOBS_FINISHED, "%s: its job is %s", tenant, status());
    }
    Remains remains = survey.remains();
    new Judge(tenant, remains, findings).feed().result(expected);
  }

  private static Set<Tagging.Key> keys(Set<Tagging> taggings) {
    return taggings.stream().map(Tagging::key).collect(Collectors.toSet());
  }

  private void note(Answer answer) {
    if (answer.isSuccess()) {
      job = answer.body().path("id").asText();
    }
  }

  private String status() {
    Answer answer = api.insist(Request.of("GET", kind.pathOfJob(tenant, requireNonNull(job))));
    return answer.isSuccess() ? answer.body().path("status").asText() : answer.code();
  }

  private void apply(List<String> ids, String tag, String tagger) {
    List<String> refs = ids.stream().map(id -> Vocabulary.ENTITY_TYPE + ":" + id).toList();
    Request batch =
        Request.of("POST", Request.tenant(tenant) + "/batch")
            .with(
                Map.of(
                    "operations",
                    List.of(
                        Map.of(
                            "op",
                            "apply",
                            "entities",
                            refs,
                            "tags",
                            List.of(tag),
                            "tagger",
                            tagger))));
    if (!Waits.until(
        () ->
            Replies.items(api.require(batch))
                .allMatch(item -> item.path("status").asInt() == 200))) {
      throw new IllegalStateException(tenant + " would not take the tag " + tag);
    }
  }
}
