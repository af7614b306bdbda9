package dev.tagyard.engine.internal.support.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The latest tags and entities that were changed with no event about them: by the start of a merge,
 * or by a rule's job. A snapshot finds every other change in the log.
 *
 * @param entries oldest first, each a commit's version, a space and a subject
 */
public record UnloggedChanges(List<String> entries) {
  public static final String ID = "latest";
  private static final String ENTRIES = "entries";
  private static final int KEPT = 100;

  public static UnloggedChanges of(Optional<Document> stored) {
    return new UnloggedChanges(
        stored
            .map(document -> Json.stored("unlogged changes", document.data()).path(ENTRIES))
            .map(array -> array.valueStream().map(JsonNode::asText).toList())
            .orElse(List.of("")));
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
        : Optional.of(
            entries.stream()
                .skip(index + 1L)
                .map(entry -> entry.substring(entry.indexOf(' ') + 1))
                .toList());
  }

  /** The document's data once a commit has changed these subjects. */
  public String dataWith(String version, List<String> subjects) {
    ObjectNode data = Json.newObject();
    Stream.concat(entries.stream(), subjects.stream().map(subject -> version + " " + subject))
        .skip(Math.max(0, entries.size() + subjects.size() - KEPT))
        .forEach(data.putArray(ENTRIES)::add);
    return data.toString();
  }
}
