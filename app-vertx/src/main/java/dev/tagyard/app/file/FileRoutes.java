package dev.tagyard.app.file;

import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.rest.ExportOptions;
import dev.tagyard.api.rest.ImportJson;
import dev.tagyard.api.rest.ImportOptions;
import dev.tagyard.api.rest.ImportPreviewJson;
import dev.tagyard.app.api.Namespaces;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.inject.Inject;

/** Import and export of a tenant. */
public final class FileRoutes implements Routes {
  private static final Pattern CHARSET =
      Pattern.compile(";\\s*charset=\"?([^\";\\s]+)", Pattern.CASE_INSENSITIVE);

  private static final String WORKBOOK =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
  private static final Set<String> TABLE_TYPES =
      Set.of(Format.CSV.mediaType(), WORKBOOK, "application/gzip");
  private static final Map<String, String> OTHER_TYPES =
      Map.of(
          "application/json", ", which is JSON",
          "application/zip", ", which is a zip",
          "application/vnd.ms-excel", ", which is an old .xls workbook");

  @FunctionalInterface
  private interface Writing {
    void to(OutputStream reply) throws IOException;
  }

  private final Namespaces namespaces;
  private final Duration timeout;
  private final TransferLimiter transfers = new TransferLimiter();

  @Inject
  FileRoutes(Namespaces namespaces, Configuration configuration) {
    this.namespaces = namespaces;
    this.timeout = configuration.http().bodyTimeout();
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.post(TENANT + "/import", Role.WRITER)
            .query(with(ImportOptions.PARAMETERS, ImportJson.REJECTS))
            .to(this::importFile),
        Route.post(TENANT + "/import/preview", Role.WRITER)
            .query(ImportOptions.PARAMETERS)
            .to(this::preview),
        Route.get(TENANT + "/export", Role.ADMIN)
            .query(with(ExportOptions.PARAMETERS, "format"))
            .to(this::export));
  }

  private CompletionStage<Reply> importFile(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    ImportOptions options = ImportOptions.read(call.query());
    boolean wantsRejects = call.query().flag(ImportJson.REJECTS);
    if (call.mediaType().equals(Format.NDJSON.mediaType())) {
      call.caller().require(Role.ADMIN); // A backup holds a policy, rules and webhooks.
      options.requireNoneForBackup();
      if (wantsRejects) {
        throw ImportOptions.notForBackup();
      }
      return receive(call, tenant, tenant.files()::restore)
          .thenApply(done -> JsonReply.of(done, ImportJson::write));
    }
    CsvImport csv = forTable(options, call);
    return wantsRejects
        ? importWithRejects(call, tenant, csv)
        : receive(call, tenant, file -> tenant.files().importCsv(file, csv))
            .thenApply(done -> JsonReply.of(done, ImportJson::write));
  }

  /** The rejected rows may be many, so the reply is streamed from the thread of the import. */
  private CompletionStage<Reply> importWithRejects(Call call, TenantApi tenant, CsvImport csv) {
    InputStream file = new Upload(call.uploadFile(), timeout);
    return download(
        call,
        tenant,
        Map.of("Content-Type", "application/json"),
        reply -> {
          try (var rejects = new RejectsFile(RejectsFile.MAX_CHARS)) {
            ImportResult result = tenant.files().importCsv(file, csv.rejectsTo(rejects));
            ImportJson.write(reply, result, rejects.warningsWith(result), rejects.read());
          }
        });
  }

  private CompletionStage<Reply> preview(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    CsvImport csv = forTable(ImportOptions.read(call.query()), call);
    return receive(call, tenant, file -> tenant.files().preview(file, csv))
        .thenApply(shown -> JsonReply.of(shown, ImportPreviewJson::write));
  }

  private CompletionStage<Reply> export(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    Format format = call.query().word("format", Format.class).orElse(Format.NDJSON);
    CsvExport options = ExportOptions.read(format, call.query());
    var headers =
        Map.of(
            "Content-Type",
            format.mediaType() + (format == Format.CSV ? "; charset=utf-8" : ""),
            "Content-Disposition",
            "attachment; filename=\"%s.%s\"".formatted(tenant.id(), Words.of(format)));
    return download(
        call,
        tenant,
        headers,
        format == Format.CSV
            ? file -> tenant.files().exportCsv(options, file)
            : file -> tenant.files().export(format, file));
  }

  private <T> CompletableFuture<T> receive(
      Call call, TenantApi tenant, TransferLimiter.Transfer<InputStream, T> reading) {
    return call.keepOpenDuring(
        transfers.run(tenant.id(), () -> new Upload(call.uploadFile(), timeout), reading));
  }

  private CompletionStage<Reply> download(
      Call call, TenantApi tenant, Map<String, String> headers, Writing writing) {
    return CompletableFuture.completedFuture(
        response -> {
          CompletableFuture<Download> written =
              transfers.run(
                  tenant.id(),
                  () -> new Download(response, headers, timeout),
                  file -> {
                    writing.to(file);
                    return file;
                  });
          return Future.fromCompletionStage(call.keepOpenDuring(written), Vertx.currentContext())
              .compose(Download::end);
        });
  }

  private static List<String> with(List<String> parameters, String another) {
    return Stream.concat(parameters.stream(), Stream.of(another)).toList();
  }

  private static CsvImport forTable(ImportOptions options, Call call) {
    if (!TABLE_TYPES.contains(call.mediaType())) {
      throw Code.UNSUPPORTED_MEDIA_TYPE.refusal(
          "Content-Type cannot be %s%s; send text/csv, %s for an .xlsx workbook, or application/x-ndjson for a backup",
          Text.quote(call.mediaType()), OTHER_TYPES.getOrDefault(call.mediaType(), ""), WORKBOOK);
    }
    Matcher declared = CHARSET.matcher(call.header("Content-Type").orElse(""));
    return options.encoding() == null && declared.find()
        ? options.forCsv().encoding(ImportOptions.charsetOf(declared.group(1)))
        : options.forCsv();
  }
}
