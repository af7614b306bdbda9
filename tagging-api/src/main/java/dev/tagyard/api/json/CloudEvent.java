package dev.tagyard.api.json;

import dev.tagyard.domain.TenantId;
import java.time.Instant;
import java.util.Optional;

/**
 * An event in the JSON form of CloudEvents 1.0.
 *
 * @param data JSON text, as {@link EventJson} writes it
 */
public record CloudEvent(
    TenantId tenant,
    long sequence,
    String id,
    String type,
    int dataVersion,
    Instant time,
    String actorType,
    String actorId,
    String subject,
    String data) {
  private static final String SYSTEM_SOURCE = "/v1/system";
  private static final String TENANT_SOURCE = "/v1/tenants/";

  public String json() {
    return Json.write(
        out -> {
          out.writeStartObject();
          Json.text(out, "specversion", "1.0");
          Json.text(out, "id", id);
          Json.text(out, "source", tenant.isSystem() ? SYSTEM_SOURCE : TENANT_SOURCE + tenant);
          Json.text(out, "sequence", EventJson.sequence(sequence));
          Json.text(out, "type", type);
          Json.text(out, "time", time);
          Json.text(out, "subject", subject);
          out.writeNumberField("dataversion", dataVersion);
          Json.text(out, "actortype", actorType);
          Json.text(out, "actorid", actorId);
          Optional<String> requester = EventJson.requestedBy(data);
          if (requester.isPresent()) {
            Json.text(out, "requestedby", requester.get());
          }
          if (EventJson.isRedacted(data)) {
            out.writeBooleanField("redacted", true);
          }
          Json.raw(out, "data", data);
          out.writeEndObject();
        });
  }

  public static CloudEvent read(Fields event) {
    String source = event.required("source", Shape.TEXT);
    return new CloudEvent(
        source.equals(SYSTEM_SOURCE)
            ? TenantId.SYSTEM
            : TenantId.of(source.substring(TENANT_SOURCE.length())),
        event.required("sequence", Shape.TEXT.map(Long::parseLong)),
        event.required("id", Shape.TEXT),
        event.required("type", Shape.TEXT),
        event.required("dataversion", Shape.INT),
        event.required("time", Shape.TIME),
        event.required("actortype", Shape.TEXT),
        event.required("actorid", Shape.TEXT),
        event.required("subject", Shape.TEXT),
        event.required("data", (path, data) -> data.toString()));
  }
}
