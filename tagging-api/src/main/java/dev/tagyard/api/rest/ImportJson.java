package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.engine.file.ImportResult;
import java.io.IOException;

/** An import's result, as the API and the command line both give it. */
public final class ImportJson {

  private ImportJson() {}

  public static void write(JsonGenerator out, ImportResult result) throws IOException {
    out.writeStartObject();
    out.writeNumberField("rows", result.rows());
    out.writeNumberField("applied", result.applied());
    out.writeNumberField("unchanged", result.unchanged());
    out.writeNumberField("rejected", result.rejected());
    Json.texts(out, "ignoredColumns", result.ignoredColumns());
    out.writeArrayFieldStart("problems");
    for (ImportResult.Problem problem : result.problems()) {
      out.writeStartObject();
      out.writeNumberField("line", problem.line());
      Json.word(out, "code", problem.code());
      out.writeStringField("detail", problem.detail());
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeEndObject();
  }

  public static ImportResult read(Fields result) {
    Shape<ImportResult.Problem> problem =
        Shape.OBJECT.map(
            row ->
                new ImportResult.Problem(
                    row.required("line", Shape.LONG),
                    row.required("code", Shape.word(Code.class)),
                    row.required("detail", Shape.TEXT)));
    return new ImportResult(
        result.required("rows", Shape.LONG),
        result.required("applied", Shape.LONG),
        result.required("unchanged", Shape.LONG),
        result.required("rejected", Shape.LONG),
        result.required("ignoredColumns", Shape.TEXTS),
        result.required("problems", problem.list()));
  }
}
