package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.Change;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.port.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Documents that many commands of one batch read and change, such as a job's progress. Each is
 * parsed once, and written once.
 */
public final class DocumentEdits {
  /** A document's parsed form. */
  public interface Content {
    String text();
  }

  private record Name(DocumentKind kind, String id) {}

  private record Edit(Name name, @Nullable Content before) {}

  private final Loader loader;
  private final Map<Name, Content> parsed = new HashMap<>();
  private final Map<Name, Content> edited = new LinkedHashMap<>();
  private final List<Edit> edits = new ArrayList<>();

  DocumentEdits(Loader loader) {
    this.loader = loader;
  }

  /** The document as the batch's earlier commands have left it. */
  public <T extends Content> Optional<T> get(
      DocumentKind kind, String id, Class<T> type, Function<Document, T> parser) {
    var name = new Name(kind, id);
    return Optional.ofNullable(loader.document(kind, id))
        .map(stored -> parsed.computeIfAbsent(name, unused -> parser.apply(stored)))
        .map(stored -> type.cast(edited.getOrDefault(name, stored)));
  }

  /** Replaces a document that {@link #get} has found. */
  public void put(DocumentKind kind, String id, Content content) {
    var name = new Name(kind, id);
    edits.add(new Edit(name, edited.put(name, content)));
  }

  int savepoint() {
    return edits.size();
  }

  void rollBackTo(int savepoint) {
    while (edits.size() > savepoint) {
      Edit last = edits.remove(edits.size() - 1);
      edited.compute(last.name(), (name, content) -> last.before());
    }
  }

  List<Change<Document>> changes(Ids ids) {
    List<Change<Document>> changes = new ArrayList<>();
    edited.forEach(
        (name, content) ->
            changes.add(
                new Change<>(
                    loader.document(name.kind(), name.id()),
                    name.kind().create(ids, name.id(), content.text()))));
    return changes;
  }
}
