package dev.tagyard.client;

import dev.tagyard.api.FilesApi;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.rest.ExportOptions;
import dev.tagyard.api.rest.ImportJson;
import dev.tagyard.api.rest.ImportOptions;
import dev.tagyard.api.rest.ImportPreviewJson;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportPreview;
import dev.tagyard.engine.file.ImportResult;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;

/** Import and export. A stream can be read only once, so no call is retried. */
record RemoteFiles(Resource tenant) implements FilesApi {
  @Override
  public ImportResult importCsv(InputStream file, CsvImport options) throws IOException {
    String actor = tenant.actor();
    CsvImport withTagger =
        actor != null && options.defaultTagger().isEmpty() ? options.tagger(actor) : options;
    ParameterList query =
        ImportOptions.write(withTagger).add(ImportJson.REJECTS, options.rejects().isPresent());
    try (InputStream reply = upload(tenant.upload("import").query(() -> query), Format.CSV, file)) {
      return ImportJson.read(reply, options.rejects().orElseGet(Writer::nullWriter));
    }
  }

  @Override
  public ImportPreview preview(InputStream file, CsvImport options) throws IOException {
    Request request = tenant.upload("import", "preview").query(() -> ImportOptions.write(options));
    try (InputStream reply = upload(request, Format.CSV, file)) {
      return ImportPreviewJson.read(
          Fields.stored("the reply", new String(reply.readAllBytes(), StandardCharsets.UTF_8)));
    }
  }

  @Override
  public ImportResult restore(InputStream backup) throws IOException {
    try (InputStream reply = upload(tenant.upload("import"), Format.NDJSON, backup)) {
      return ImportJson.read(reply, Writer.nullWriter());
    }
  }

  @Override
  public void export(Format format, OutputStream file) throws IOException {
    download(new ParameterList().add("format", format), file);
  }

  @Override
  public void exportCsv(CsvExport options, OutputStream file) throws IOException {
    download(ExportOptions.write(options), file);
  }

  private void download(ParameterList query, OutputStream file) throws IOException {
    try (InputStream reply = tenant.get("export").query(() -> query).open()) {
      reply.transferTo(file);
    }
  }

  /** The server knows a workbook or gzip by its first bytes, so those go as CSV too. */
  private static InputStream upload(Request request, Format format, InputStream file)
      throws IOException {
    var leftOpen =
        new FilterInputStream(file) {
          @Override
          public void close() {}
        };
    return request
        .body(format.mediaType(), () -> HttpRequest.BodyPublishers.ofInputStream(() -> leftOpen))
        .open();
  }
}
