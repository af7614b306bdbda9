package dev.tagyard.client;

import dev.tagyard.api.FilesApi;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.rest.ImportJson;
import dev.tagyard.api.rest.ImportOptions;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.domain.Code;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpRequest;

/** Import and export. A stream can be read only once, so no call is retried. */
record RemoteFiles(Resource tenant) implements FilesApi {
  @Override
  public ImportResult importCsv(InputStream file, CsvImport options) throws IOException {
    if (options.rejects().isPresent()) {
      throw Code.INVALID_REQUEST.refusal(
          "the server returns no file of rejected rows; leave out rejectsTo, and read the result's problems");
    }
    String actor = tenant.actor();
    CsvImport withTagger =
        actor != null && options.defaultTagger().isEmpty() ? options.tagger(actor) : options;
    return upload(
        tenant.upload("import").query(() -> ImportOptions.write(withTagger)), Format.CSV, file);
  }

  @Override
  public ImportResult restore(InputStream backup) throws IOException {
    return upload(tenant.upload("import"), Format.NDJSON, backup);
  }

  @Override
  public void export(Format format, OutputStream file) throws IOException {
    try (InputStream reply =
        tenant.get("export").query(() -> new ParameterList().add("format", format)).open()) {
      reply.transferTo(file);
    }
  }

  private static ImportResult upload(Request request, Format format, InputStream file)
      throws IOException {
    var leftOpen =
        new FilterInputStream(file) {
          @Override
          public void close() {}
        };
    try (InputStream reply =
        request
            .body(
                format.mediaType(), () -> HttpRequest.BodyPublishers.ofInputStream(() -> leftOpen))
            .open()) {
      return ImportJson.read(Fields.of(Json.object("the reply", reply.readAllBytes())));
    }
  }
}
