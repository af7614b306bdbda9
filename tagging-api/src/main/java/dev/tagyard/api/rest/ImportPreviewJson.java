package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.ImportPreview;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How the start of a file is read. */
public final class ImportPreviewJson {
  private ImportPreviewJson() {}

  public static void write(JsonGenerator out, ImportPreview preview) throws IOException {
    out.writeStartObject();
    Json.text(out, "separator", preview.separator());
    out.writeNumberField("headerLine", preview.headerLine());
    Json.texts(out, "headings", preview.headings());
    out.writeObjectFieldStart("columns");
    for (Column column : Column.values()) {
      List<String> headings = preview.columns().get(column);
      if (headings != null) {
        Json.texts(out, column.toString(), headings);
      }
    }
    out.writeEndObject();
    Json.text(out, "split", preview.split());
    Json.texts(out, "sheets", preview.sheets());
    out.writeArrayFieldStart("rows");
    for (ImportPreview.Row row : preview.rows()) {
      out.writeStartObject();
      out.writeNumberField("line", row.line());
      Json.texts(out, "cells", row.cells());
      Json.text(out, "entity", row.entity());
      Json.texts(out, "tags", row.tags());
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeEndObject();
  }

  public static ImportPreview read(Fields preview) {
    Fields given = preview.required("columns", Shape.OBJECT);
    Map<Column, List<String>> columns = new EnumMap<>(Column.class);
    for (Column column : Column.values()) {
      given.optional(column.toString(), Shape.TEXTS).ifPresent(it -> columns.put(column, it));
    }
    return new ImportPreview(
        preview.optional("separator", Shape.TEXT).orElse(null),
        preview.required("headerLine", Shape.LONG),
        preview.required("headings", Shape.TEXTS),
        columns,
        preview.optional("split", Shape.TEXT).orElse(null),
        preview.required("sheets", Shape.TEXTS),
        preview.required("rows", Shape.OBJECT.map(ImportPreviewJson::readRow).list()));
  }

  private static ImportPreview.Row readRow(Fields row) {
    return new ImportPreview.Row(
        row.required("line", Shape.LONG),
        row.required("cells", Shape.TEXTS),
        row.optional("entity", Shape.TEXT).map(EntityRef::parse).orElse(null),
        row.required("tags", Shape.TEXTS));
  }
}
