package dev.tagyard.api.rest;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.job.Undo;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A request to undo. */
public final class UndoJson {
  private static final String DRY_RUN = "dryRun";

  private UndoJson() {}

  public static String write(Undo undo, boolean dryRun) {
    return Json.write(
        out -> {
          out.writeStartObject();
          if (undo instanceof Undo.OfJob of) {
            Json.text(out, "job", of.job());
          } else if (undo instanceof Undo.OfActor of) {
            Json.text(out, "actor", of.actor());
            Json.text(out, "from", of.from());
            Json.text(out, "to", of.to());
          }
          out.writeBooleanField(DRY_RUN, dryRun);
          out.writeEndObject();
        });
  }

  public static Undo read(Fields request) {
    request.only("job", "actor", "from", "to", DRY_RUN);
    return of(
        request.field("job", Shape.TEXT).value(),
        request.field("actor", Shape.ID).value(),
        request.field("from", Shape.TIME).value(),
        request.field("to", Shape.TIME).value());
  }

  public static boolean isDryRun(Fields request) {
    return request.optional(DRY_RUN, Shape.BOOLEAN).orElse(false);
  }

  /** From the fields of a request, or the flags of a command. */
  public static Undo of(
      @Nullable String job, @Nullable String actor, @Nullable Instant from, @Nullable Instant to) {
    if (job != null && actor == null && from == null && to == null) {
      return Undo.job(job);
    }
    if (job == null && actor != null && from != null) {
      return new Undo.OfActor(actor, from, to);
    }
    throw Code.INVALID_REQUEST.refusal(
        "say what to undo: give job alone, or actor and from with an optional to");
  }
}
