package dev.tagyard.faults.load;

import dev.tagyard.faults.history.Tagging;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Each kind of job, run on entities that Ann has tagged {@code old} and Bob {@code kept}. */
public enum JobKind {
  MERGE_TAGS,
  DELETE_TAG,
  REMOVE_TAGGER,
  RUN_RULE,
  BULK,
  /** Of a merge. */
  UNDO,
  ERASE_TENANT,
  ERASE_TAGGER,
  /** Of one more entity, which has a long history. */
  ERASE_ENTITY;

  /** Who requests the merge that is undone. */
  static final String MERGER = "merger";

  static final String ERASED_ENTITY = "erased";

  /** Goes round the kinds. */
  public static JobKind inTurn(int number) {
    return List.of(values()).get(number % values().length);
  }

  Request request(String tenant) {
    String path = Request.tenant(tenant);
    return switch (this) {
      case DELETE_TAG -> Request.of("DELETE", path + "/tags/old");
      case MERGE_TAGS -> Request.of("POST", path + "/tags/old/merge").with(Map.of("into", "kept"));
      case BULK ->
          Request.of("POST", path + "/bulk")
              .with(
                  Map.of(
                      "filter",
                      Map.of("q", "old"),
                      "op",
                      "apply",
                      "tags",
                      List.of("kept"),
                      "tagger",
                      "cy"));
      case UNDO ->
          Request.of("POST", path + "/undo")
              .with(Map.of("actor", MERGER, "from", "1970-01-01T00:00:00Z"));
      case REMOVE_TAGGER -> Request.of("DELETE", path + "/taggers/ann");
      case RUN_RULE ->
          Request.of("PUT", path + "/rules/" + Vocabulary.RULE)
              .with(Map.of("on", Map.of("gained", "old"), "apply", "implied", "revert", true));
      case ERASE_TENANT -> Request.of("DELETE", path);
      case ERASE_TAGGER -> Request.of("DELETE", path + "/taggers/ann?erase=true");
      case ERASE_ENTITY ->
          Request.of("DELETE", Request.entity(tenant, ERASED_ENTITY) + "?erase=true");
    };
  }

  String pathOfJob(String tenant, String id) {
    return (this == ERASE_TENANT ? "/v1/system" : Request.tenant(tenant)) + "/jobs/" + id;
  }

  /** The name of the tag that {@code old} then leads to, or nothing. */
  String leavesOldAs() {
    return switch (this) {
      case MERGE_TAGS -> "kept";
      case REMOVE_TAGGER, RUN_RULE, BULK, UNDO, ERASE_TAGGER, ERASE_ENTITY -> "old";
      case DELETE_TAG, ERASE_TENANT -> "";
    };
  }

  /** Whether it is an erasure that must leave no event with this key. */
  boolean redacts(Tagging.Key key) {
    return (this == ERASE_TAGGER && key.tagger().equals("ann"))
        || (this == ERASE_ENTITY && key.entity().equals(ERASED_ENTITY));
  }

  /** What it must leave on an entity. */
  Stream<Tagging.Key> leaves(String entity) {
    var kept = new Tagging.Key(entity, "kept", "bob");
    return switch (this) {
      case DELETE_TAG, REMOVE_TAGGER, ERASE_TAGGER -> Stream.of(kept);
      case ERASE_ENTITY, UNDO -> Stream.of(kept, new Tagging.Key(entity, "old", "ann"));
      case MERGE_TAGS -> Stream.of(kept, new Tagging.Key(entity, "kept", "ann"));
      case RUN_RULE ->
          Stream.of(
              kept,
              new Tagging.Key(entity, "old", "ann"),
              new Tagging.Key(entity, "implied", "rule:" + Vocabulary.RULE));
      case BULK ->
          Stream.of(
              kept, new Tagging.Key(entity, "old", "ann"), new Tagging.Key(entity, "kept", "cy"));
      case ERASE_TENANT -> Stream.of();
    };
  }
}
