package dev.tagyard.engine.internal.catalog;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Document;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.StoreKey;
import java.util.Map;

/** The stored form of a {@link Subtree}. A leaf has no document. */
public final class Subtrees {
  private static final String LEVELS = "levels";

  private Subtrees() {}

  public static StoreKey keyOf(TagId tag) {
    return Keyspace.DOCUMENTS.key(DocumentKind.SUBTREE.word(), tag.value());
  }

  public static Subtree read(Document document) {
    return new Subtree(
        Fields.stored("the subtree", document.data()).required(LEVELS, Shape.LONG.list()));
  }

  public static String data(Subtree subtree) {
    return Json.write(out -> Json.fields(out, Map.of(LEVELS, subtree.levels())));
  }
}
