package dev.tagyard.app.file;

import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.rest.ImportJson;
import dev.tagyard.api.rest.ImportOptions;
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
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.inject.Inject;

/** Import and export of a tenant. */
public final class FileRoutes implements Routes {
  private static final Pattern CHARSET =
      Pattern.compile(";\\s*charset=\"?([^\";\\s]+)", Pattern.CASE_INSENSITIVE);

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
            .query(ImportOptions.PARAMETERS)
            .to(
                call ->
                    call.keepOpenDuring(importFile(call))
                        .thenApply(done -> JsonReply.of(done, ImportJson::write))),
        Route.get(TENANT + "/export", Role.ADMIN).query("format").to(this::export));
  }

  private CompletableFuture<ImportResult> importFile(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    ImportOptions options = ImportOptions.read(call.query());
    Supplier<InputStream> body = () -> new Upload(call.upload(), timeout);
    if (formatOf(call) == Format.NDJSON) {
      call.caller().require(Role.ADMIN); // A backup holds a policy, rules and webhooks.
      options.requireNoneForBackup();
      return transfers.run(tenant.id(), body, tenant.files()::restore);
    }
    CsvImport csv = withDeclaredCharset(options, call);
    return transfers.run(tenant.id(), body, file -> tenant.files().importCsv(file, csv));
  }

  private CompletionStage<Reply> export(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    Format format = call.query().word("format", Format.class).orElse(Format.NDJSON);
    return CompletableFuture.completedFuture(response -> send(call, tenant, format, response));
  }

  private Future<Void> send(
      Call call, TenantApi tenant, Format format, HttpServerResponse response) {
    var headers =
        Map.of(
            "Content-Type",
            format.mediaType() + (format == Format.CSV ? "; charset=utf-8" : ""),
            "Content-Disposition",
            "attachment; filename=\"%s.%s\"".formatted(tenant.id(), Words.of(format)));
    CompletableFuture<Download> written =
        transfers.run(
            tenant.id(),
            () -> new Download(response, headers, timeout),
            file -> {
              tenant.files().export(format, file);
              return file;
            });
    return Future.fromCompletionStage(call.keepOpenDuring(written), Vertx.currentContext())
        .compose(Download::end);
  }

  private static Format formatOf(Call call) {
    return Stream.of(Format.values())
        .filter(format -> format.mediaType().equals(call.mediaType()))
        .findFirst()
        .orElseThrow(
            () ->
                Code.UNSUPPORTED_MEDIA_TYPE.refusal(
                    "Content-Type cannot be %s; send text/csv, or application/x-ndjson for a backup",
                    Text.quote(call.mediaType())));
  }

  private static CsvImport withDeclaredCharset(ImportOptions options, Call call) {
    Matcher declared = CHARSET.matcher(call.header("Content-Type").orElse(""));
    return options.encoding() == null && declared.find()
        ? options.forCsv().encoding(ImportOptions.charsetOf(declared.group(1)))
        : options.forCsv();
  }
}
