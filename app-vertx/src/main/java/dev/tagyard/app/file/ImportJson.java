package dev.tagyard.app.file;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Json;
import dev.tagyard.engine.file.ImportResult;
import java.io.IOException;

/** An import's result, as the API and the command line both give it. */
public final class ImportJson {
  private ImportJson() {}

  public static void write(JsonGenerator json, ImportResult result) throws IOException {
    json.writeStartObject();
    json.writeNumberField("rows", result.rows());
    json.writeNumberField("applied", result.applied());
    json.writeNumberField("unchanged", result.unchanged());
    json.writeNumberField("rejected", result.rejected());
    Json.texts(json, "ignoredColumns", result.ignoredColumns());
    json.writeArrayFieldStart("problems");
    for (ImportResult.Problem problem : result.problems()) {
      json.writeStartObject();
      json.writeNumberField("line", problem.line());
      Json.word(json, "code", problem.code());
      json.writeStringField("detail", problem.detail());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
