package dev.tagyard.api.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule. What is written can be read back, and a null stands for a field that is left out. */
public final class RuleJson {
  private static final String[] FIELDS = {
    "name",
    "entityTypes",
    "when",
    "matches",
    "on",
    "apply",
    "remove",
    "activateAfter",
    "activeFor",
    "onEnd",
    "revert"
  };

  private RuleJson() {}

  public static String text(Rule<String> rule) {
    return Json.write(out -> write(out, rule));
  }

  public static void write(JsonGenerator out, Rule<String> rule) throws IOException {
    Action.ApplyTag<String> apply =
        rule.action() instanceof Action.ApplyTag<String> action ? action : null;
    out.writeStartObject();
    Json.text(out, "name", rule.name());
    Json.texts(out, "entityTypes", rule.entityTypes().listed());
    Json.text(out, "when", rule.when());
    Json.text(out, "matches", rule.matches());
    out.writeFieldName("on");
    writeTrigger(out, rule.on());
    Json.text(out, "apply", apply == null ? null : apply.tag());
    Json.text(out, "remove", apply == null ? rule.action().tag() : null);
    Json.text(out, "activateAfter", apply == null ? null : apply.activateAfter());
    Json.text(out, "activeFor", apply == null ? null : apply.activeFor());
    Json.word(out, "onEnd", apply == null ? null : apply.onEnd());
    out.writeBooleanField("revert", rule.revert());
    out.writeEndObject();
  }

  public static Rule<String> read(String name, String text) {
    return read(name, Fields.stored("the rule", text));
  }

  /** Reads a reply, ignoring any field that a later release adds. */
  public static Rule<String> readReply(Fields fields) {
    return read(fields.required("name", Shape.TEXT), fields.keep(FIELDS));
  }

  public static Rule<String> read(String name, Fields fields) {
    fields.only(FIELDS);
    String nameInside = fields.optional("name", Shape.TEXT).orElse(name);
    if (!nameInside.equals(name)) {
      throw Code.INVALID_RULE.refusal(
          "the rule is saved as %s but names itself %s; leave name out",
          Text.quote(name), Text.quote(nameInside));
    }
    Trigger<String> on = fields.optional("on", Shape.OBJECT).map(RuleJson::trigger).orElse(null);
    return new Rule<>(
        name,
        fields.optional("entityTypes", Shape.ENTITY_TYPES).orElse(EntityTypes.ANY),
        fields
            .optional("when", Shape.TEXT)
            .map(when -> Text.requireProse("when", when))
            .orElse(null),
        fields.optional("matches", Shape.TEXT).map(Rule::parseMatches).orElse(null),
        on,
        action(fields),
        fields.optional("revert", Shape.BOOLEAN).orElse(on == null));
  }

  private static void writeTrigger(JsonGenerator out, @Nullable Trigger<String> trigger)
      throws IOException {
    if (trigger == null) {
      out.writeNull();
      return;
    }
    out.writeStartObject();
    if (trigger instanceof Trigger.OnTag<String> onTag) {
      Json.text(out, Words.of(onTag.effect()), onTag.tag());
      Json.texts(out, "cause", onTag.causes().stream().map(Words::of).toList());
    } else if (trigger instanceof Trigger.OnField<String> onField) {
      Json.text(out, "changed", onField.field());
    }
    out.writeEndObject();
  }

  private static Trigger<String> trigger(Fields on) {
    on.only("gained", "lost", "changed", "cause");
    if (Stream.of("gained", "lost", "changed").filter(on::has).count() != 1) {
      throw Code.INVALID_RULE.refusal("on needs exactly one of gained, lost and changed");
    }
    List<Cause> causes = on.optional("cause", Shape.word(Cause.class).list()).orElse(List.of());
    if (!on.has("changed")) {
      Effect effect = on.has("gained") ? Effect.GAINED : Effect.LOST;
      return new Trigger.OnTag<>(effect, on.required(Words.of(effect), Shape.TEXT), causes);
    }
    if (!causes.isEmpty()) {
      throw Code.INVALID_RULE.refusal(
          "on.cause goes with gained or lost, not with changed; remove it");
    }
    return Trigger.changed(on.required("changed", Shape.TEXT));
  }

  private static Action<String> action(Fields fields) {
    if (fields.has("apply") == fields.has("remove")) {
      throw Code.INVALID_RULE.refusal("a rule needs exactly one of apply and remove");
    }
    if (fields.has("apply")) {
      return new Action.ApplyTag<>(
          fields.required("apply", Shape.TEXT),
          fields.field("activateAfter", Shape.SPAN).value(),
          fields.field("activeFor", Shape.SPAN).value(),
          fields.field("onEnd", Shape.word(OnEnd.class)).value());
    }
    for (String delay : List.of("activateAfter", "activeFor", "onEnd")) {
      if (fields.has(delay)) {
        throw Code.INVALID_RULE.refusal("%s goes with apply, not with remove; leave it out", delay);
      }
    }
    return Action.remove(fields.required("remove", Shape.TEXT));
  }
}
