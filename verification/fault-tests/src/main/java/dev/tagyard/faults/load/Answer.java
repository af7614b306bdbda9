package dev.tagyard.faults.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.faults.history.Span;
import dev.tagyard.faults.history.Write;

/** What came back; the status is 0 if nothing did, and a backup is one text. */
record Answer(int status, JsonNode body, Span span) {
  boolean isSuccess() {
    return status / 100 == 2;
  }

  String code() {
    return body.path("code").asText();
  }

  /** Whether it is one of the ways in which a call may fail under faults. */
  boolean isTransient() {
    return status == 0 || status == 429 || status == 503;
  }

  Write.Outcome outcome() {
    if (isSuccess()) {
      return Write.Outcome.ACKNOWLEDGED;
    }
    return status / 100 == 4 || code().equals("store-unavailable")
        ? Write.Outcome.REFUSED
        : Write.Outcome.UNKNOWN;
  }
}
