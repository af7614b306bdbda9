package dev.tagyard.faults.load;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Backup;
import dev.tagyard.faults.history.Span;
import java.io.UncheckedIOException;
import java.util.Optional;

/** A backup of a tenant in use. */
record Export(String tenant, Span span, String file) {
  /** Repeats an export that a fault breaks. One that is refused is a finding. */
  static Optional<Export> take(Api api, String tenant) {
    Request request = Request.of("GET", Request.tenant(tenant) + "/export");
    Answer answer = api.insist(request);
    if (!answer.isSuccess()) {
      api.unexpected(request, answer);
      return Optional.empty();
    }
    return Optional.of(new Export(tenant, answer.span(), answer.body().asText()));
  }

  /** Restores it as a new tenant, and reads that once its schedules have run out. */
  Backup restoreAs(Api api, String name) {
    api.require(
        Request.of("POST", Request.tenant(name) + "/import")
            .with(new Request.File(Request.File.BACKUP, file)));
    var survey = new Survey(api, name);
    Waits.until(() -> !survey.hasEndsToCome());
    return new Backup(span, sequence(), survey.remains(), survey.entities());
  }

  private long sequence() {
    String lastLine = file.substring(file.stripTrailing().lastIndexOf('\n') + 1);
    try {
      return Api.JSON.readTree(lastLine).required("sequence").asLong();
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
