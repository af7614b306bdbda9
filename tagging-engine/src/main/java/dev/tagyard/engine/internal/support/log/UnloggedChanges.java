package dev.tagyard.engine.internal.support.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The latest tags and entities that were changed with no event about them: by the start of a merge,
 * or by a rule's job. A snapshot finds every other change in the log.
 *
 * @param entries oldest first, each a commit's version, a space and a subject
 * @param erasure the version of the commit that ended the latest erasure, or empty. An event that
 *     was read before that commit may have been redacted since.
 */
public record UnloggedChanges(List<String> entries, String erasure) {
  public static final String ID = "latest";
  private static final String ENTRIES = "entries";
  private static final String ERASURE = "erasure";
  private static final int KEPT = 100;

  public static UnloggedChanges of(Optional<Document> stored) {
    return stored
        .map(document -> Json.stored("unlogged changes", document.data()))
        .map(
            data ->
                new UnloggedChanges(
                    data.path(ENTRIES).valueStream().map(JsonNode::asText).toList(),
                    data.path(ERASURE).asText()))
        .orElse(new UnloggedChanges(List.of(""), ""));
  }

  /** No changes but an erasure, after which no earlier position is known. */
  public static UnloggedChanges afresh(String version) {
    return new UnloggedChanges(List.of(version + " "), version);
  }

  /** The tags and entities that a commit changes with no event about them. */
  public static List<String> subjectsOf(
      List<Change<Tag>> tags, List<Change<EntitySummary>> entities, List<Event> events) {
    Set<String> subjects = new TreeSet<>();
    tags.forEach(change -> subjects.add(change.latest().id().value()));
    entities.stream()
        .filter(UnloggedChanges::changesRuleMarks)
        .forEach(change -> subjects.add(change.latest().entity().toString()));
    if (!subjects.isEmpty()) {
      events.forEach(event -> subjects.remove(event.fact().subject()));
    }
    return List.copyOf(subjects);
  }

  /** The position to give to {@link #subjectsAfter}. */
  public String last() {
    return entries.get(entries.size() - 1);
  }

  /** Empty if the position is unknown, or more has changed since than is kept. */
  public Optional<List<String>> subjectsAfter(@Nullable String position) {
    int index = position == null ? -1 : entries.indexOf(position);
    return index < 0
        ? Optional.empty()
        : Optional.of(entries.stream().skip(index + 1L).map(UnloggedChanges::subjectOf).toList());
  }

  /** The document's data once a commit has changed these subjects. */
  public String dataWith(String version, List<String> subjects) {
    List<String> latest =
        Stream.concat(entries.stream(), subjects.stream().map(subject -> version + " " + subject))
            .skip(Math.max(0, entries.size() + subjects.size() - KEPT))
            .toList();
    return new UnloggedChanges(latest, erasure).data();
  }

  /** The document's data once a commit has ended an erasure, of this entity or of a tagger. */
  public String dataAfterErasure(String version, Optional<String> entity) {
    boolean named =
        entries.stream().map(UnloggedChanges::subjectOf).map(Optional::of).anyMatch(entity::equals);
    return (named ? afresh(version) : new UnloggedChanges(entries, version)).data();
  }

  public String data() {
    ObjectNode data = Json.newObject().put(ERASURE, erasure);
    entries.forEach(data.putArray(ENTRIES)::add);
    return data.toString();
  }

  private static boolean changesRuleMarks(Change<EntitySummary> change) {
    EntitySummary before = change.before();
    return before != null && !before.holdingRules().equals(change.latest().holdingRules());
  }

  private static String subjectOf(String entry) {
    return entry.substring(entry.indexOf(' ') + 1);
  }
}
