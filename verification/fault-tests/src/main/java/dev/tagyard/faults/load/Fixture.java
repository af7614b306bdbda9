package dev.tagyard.faults.load;

import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Tagging;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sets a tenant up. */
record Fixture(Api api, String tenant) {
  private static final int ENTITIES_PER_BATCH = 1_000;
  private static final int ROUNDS_PER_BATCH = 50;

  static List<String> entities(int count) {
    return IntStream.range(0, count).mapToObj(number -> "e" + number).toList();
  }

  void createTags() {
    String tags = Request.tenant(tenant) + "/tags";
    Stream.concat(Vocabulary.TAGS.stream(), Stream.of(Vocabulary.ARCHIVED_TAG))
        .forEach(tag -> api.insist(Request.of("POST", tags).with(Map.of("name", tag))));
    api.require(
        Request.of("PATCH", tags + "/" + Vocabulary.ARCHIVED_TAG).with(Map.of("archived", true)));
  }

  void createGroupAndRule() {
    String path = Request.tenant(tenant);
    Vocabulary.STAGES.forEach(
        tag ->
            api.require(
                Request.of("POST", path + "/tags")
                    .with(Map.of("name", tag, "group", Tagging.GROUP))));
    api.require(
        Request.of("PUT", path + "/rules/" + Vocabulary.BIG)
            .with(
                Map.of(
                    "when", "state.amount >= " + Vocabulary.BIG_AMOUNT, "apply", Vocabulary.BIG)));
  }

  void createWebhook(Receiver receiver) {
    Map<String, Object> webhook =
        Map.of(
            "url", receiver.urlFor(tenant),
            "types", List.of("tagging.*"),
            "tags", List.of(Vocabulary.WATCHED_TAG));
    api.require(Request.of("POST", Request.tenant(tenant) + "/webhooks").with(webhook));
  }

  /** Repeats each batch until all of it has been acknowledged. */
  void apply(List<String> entities, String tag, String tagger) {
    for (int from = 0; from < entities.size(); from += ENTITIES_PER_BATCH) {
      List<String> refs =
          entities.stream()
              .skip(from)
              .limit(ENTITIES_PER_BATCH)
              .map(id -> Vocabulary.ENTITY_TYPE + ":" + id)
              .toList();
      Map<String, Object> apply =
          Map.of("op", "apply", "entities", refs, "tags", List.of(tag), "tagger", tagger);
      send(List.of(apply));
    }
  }

  /** Gives an entity a history of about twice this many events, and leaves it a tag. */
  void applyAndRemove(String entity, int times) {
    List<String> ref = List.of(Vocabulary.ENTITY_TYPE + ":" + entity);
    List<Map<String, Object>> operations =
        IntStream.range(0, 2 * Math.min(times, ROUNDS_PER_BATCH))
            .mapToObj(number -> number % 2 == 0 ? "remove" : "apply")
            .map(
                op ->
                    Map.<String, Object>of(
                        "op", op, "entities", ref, "tags", List.of("old"), "tagger", "ann"))
            .toList();
    for (int done = 0; done < times; done += ROUNDS_PER_BATCH) {
      send(operations);
    }
  }

  private void send(List<Map<String, Object>> operations) {
    Request batch =
        Request.of("POST", Request.tenant(tenant) + "/batch")
            .with(Map.of("operations", operations));
    Waits.require(tenant + " to take a batch", () -> isTakenWhole(batch));
  }

  private boolean isTakenWhole(Request batch) {
    return Replies.items(api.require(batch)).allMatch(item -> item.path("status").asInt() == 200);
  }
}
