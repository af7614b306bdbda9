package dev.tagyard.api.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.TenantPolicy;
import java.io.IOException;

/** A tenant's policy. */
public final class PolicyJson {
  private static final String[] FIELDS = {
    "customTags",
    "entityTypes",
    "maxTags",
    "maxTagsPerEntity",
    "maxTaggingsPerEntity",
    "singleValued"
  };

  private PolicyJson() {}

  public static String text(TenantPolicy policy) {
    return Json.write(out -> write(out, policy));
  }

  public static void write(JsonGenerator out, TenantPolicy policy) throws IOException {
    out.writeStartObject();
    writeFields(out, policy);
    out.writeEndObject();
  }

  static void writeFields(JsonGenerator out, TenantPolicy policy) throws IOException {
    Json.word(out, "customTags", policy.customTags());
    Json.texts(out, "entityTypes", policy.entityTypes().listed());
    out.writeNumberField("maxTags", policy.maxTags());
    out.writeNumberField("maxTagsPerEntity", policy.maxTagsPerEntity());
    out.writeNumberField("maxTaggingsPerEntity", policy.maxTaggingsPerEntity());
    Json.texts(out, "singleValued", policy.singleValued());
  }

  public static TenantPolicy read(String text, TenantPolicy defaults) {
    return read(Fields.stored("the policy", text), defaults);
  }

  /** Reads a reply, ignoring any field that a later release adds. */
  public static TenantPolicy readReply(Fields fields) {
    return read(fields.keep(FIELDS), TenantPolicy.DEFAULT);
  }

  /** A field that is left out, or null, takes its value from {@code defaults}. */
  public static TenantPolicy read(Fields fields, TenantPolicy defaults) {
    fields.only(FIELDS);
    return new TenantPolicy(
        fields.optional("customTags", Shape.word(CustomTags.class)).orElse(defaults.customTags()),
        fields.optional("entityTypes", Shape.ENTITY_TYPES).orElse(defaults.entityTypes()),
        fields.optional("maxTags", Shape.INT).orElse(defaults.maxTags()),
        fields.optional("maxTagsPerEntity", Shape.INT).orElse(defaults.maxTagsPerEntity()),
        fields.optional("maxTaggingsPerEntity", Shape.INT).orElse(defaults.maxTaggingsPerEntity()),
        fields.optional("singleValued", Shape.TEXTS).orElse(defaults.singleValued()));
  }
}
