package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.rule.RulePreview;
import dev.tagyard.domain.rule.Verdict;
import java.io.IOException;

/** A request to try a rule's condition on a sample state, and its result. */
public final class PreviewJson {

  /** The request. */
  public record Sample(String when, JsonText state) {}

  private PreviewJson() {}

  public static String writeSample(Sample sample) {
    return new ParameterList().add("when", sample.when()).add("state", sample.state()).toJson();
  }

  public static Sample readSample(Fields body) {
    body.only("when", "state");
    return new Sample(body.required("when", Shape.TEXT), body.required("state", Shape.JSON));
  }

  public static void write(JsonGenerator out, RulePreview preview) throws IOException {
    out.writeStartObject();
    out.writeBooleanField("matches", preview.matches());
    Json.word(out, "failure", preview.verdict().isFailure() ? preview.verdict() : null);
    Json.text(out, "error", preview.error());
    out.writeEndObject();
  }

  public static RulePreview read(Fields preview) {
    Verdict verdict =
        preview
            .optional("failure", Shape.word(Verdict.class))
            .orElse(preview.required("matches", Shape.BOOLEAN) ? Verdict.TRUE : Verdict.FALSE);
    return new RulePreview(verdict, preview.field("error", Shape.TEXT).value());
  }
}
