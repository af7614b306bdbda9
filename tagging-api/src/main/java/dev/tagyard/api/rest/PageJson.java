package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Page;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A list: {@code {"items": [...], "next": ..., "total": ...}}. */
public final class PageJson {

  /** The field that holds the items. The server writes it in chunks. */
  public static final String ITEMS = "items";

  private PageJson() {}

  /** Writes the fields that follow the items. */
  public static void writeTail(JsonGenerator out, Page<?> page) throws IOException {
    out.writeStringField("next", page.next());
    Json.field(out, "total", Field.unlessNull(page.total()));
  }

  public static <T> Page<T> read(Fields page, Function<Fields, T> item, @Nullable Instant asOf) {
    return new Page<>(
        readItems(page, item),
        page.field("next", Shape.TEXT).value(),
        page.field("total", Shape.LONG).value(),
        asOf);
  }

  public static <T> List<T> readItems(Fields list, Function<Fields, T> item) {
    return list.required(ITEMS, Shape.OBJECT.map(item).list());
  }
}
