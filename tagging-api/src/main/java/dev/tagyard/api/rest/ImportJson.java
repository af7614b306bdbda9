package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.engine.file.ImportPreview;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.ImportResult.Warning;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.util.List;

/** An import's result, as the API and the command line both give it. */
public final class ImportJson {

  /** The parameter that asks for the rejected rows, and the field that then has them. */
  public static final String REJECTS = "rejects";

  private static final JsonMapper STREAMS =
      JsonMapper.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
  private static final int PIECE_CHARS = 8_192;

  private ImportJson() {}

  public static void write(JsonGenerator out, ImportResult result) throws IOException {
    out.writeStartObject();
    writeFields(out, result, result.warnings());
    out.writeEndObject();
  }

  /** Adds the file of rejected rows as a list of pieces, so that neither side need hold it all. */
  public static void write(
      OutputStream bytes, ImportResult result, List<Warning> warnings, Reader rejects)
      throws IOException {
    try (JsonGenerator out = STREAMS.createGenerator(bytes)) {
      out.writeStartObject();
      writeFields(out, result, warnings);
      out.writeArrayFieldStart(REJECTS);
      char[] piece = new char[PIECE_CHARS + 1];
      for (int length; (length = rejects.read(piece, 0, PIECE_CHARS)) > 0; ) {
        if (Character.isHighSurrogate(piece[length - 1])) {
          length += rejects.read(piece, length, 1);
        }
        out.writeString(piece, 0, length);
      }
      out.writeEndArray();
      out.writeEndObject();
    }
  }

  /** Reads a result, and passes on any rejected rows that come with it. */
  public static ImportResult read(InputStream bytes, Writer rejects) throws IOException {
    ObjectNode result = Json.newObject();
    try (JsonParser in = STREAMS.createParser(bytes)) {
      in.nextToken();
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        in.nextToken();
        if (name.equals(REJECTS)) {
          for (String piece = in.nextTextValue(); piece != null; piece = in.nextTextValue()) {
            rejects.write(piece);
          }
        } else {
          result.set(name, STREAMS.readTree(in));
        }
      }
    }
    return read(Fields.of(result));
  }

  private static void writeFields(JsonGenerator out, ImportResult result, List<Warning> warnings)
      throws IOException {
    Json.text(out, "job", result.job());
    out.writeNumberField("rows", result.rows());
    out.writeNumberField("applied", result.applied());
    out.writeNumberField("unchanged", result.unchanged());
    out.writeNumberField("skipped", result.skipped());
    out.writeNumberField("rejected", result.rejected());
    out.writeNumberField("createdTags", result.createdTags());
    Json.texts(out, "newTags", result.newTags());
    Json.texts(out, "ignoredColumns", result.ignoredColumns());
    out.writeArrayFieldStart("warnings");
    for (Warning warning : warnings) {
      out.writeStartObject();
      out.writeStringField("code", warning.code());
      out.writeStringField("detail", warning.detail());
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeArrayFieldStart("problems");
    for (ImportResult.Problem problem : result.problems()) {
      out.writeStartObject();
      out.writeNumberField("line", problem.line());
      Json.word(out, "code", problem.code());
      out.writeStringField("detail", problem.detail());
      out.writeEndObject();
    }
    out.writeEndArray();
    ImportPreview preview = result.preview();
    if (preview != null) {
      out.writeFieldName("preview");
      ImportPreviewJson.write(out, preview);
    }
  }

  private static ImportResult read(Fields result) {
    Shape<Warning> warning =
        Shape.OBJECT.map(
            it -> new Warning(it.required("code", Shape.TEXT), it.required("detail", Shape.TEXT)));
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
        result.required("skipped", Shape.LONG),
        result.required("rejected", Shape.LONG),
        result.required("createdTags", Shape.LONG),
        result.required("newTags", Shape.TEXTS),
        result.required("ignoredColumns", Shape.TEXTS),
        result.required("warnings", warning.list()),
        result.required("problems", problem.list()),
        result.optional("preview", Shape.OBJECT).map(ImportPreviewJson::read).orElse(null),
        result.field("job", Shape.TEXT).value());
  }
}
