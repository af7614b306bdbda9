package dev.tagyard.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagyard.api.rest.Gzip;
import dev.tagyard.api.rest.ImportJson;
import dev.tagyard.api.rest.ImportOptions;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = {
      "Imports a CSV file or an .xlsx workbook of taggings, or restores a backup into an empty tenant. The file may be gzipped.",
      "Prints the result as JSON, and exits with 1 if a row was rejected."
    },
    sortOptions = false)
final class ImportCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "-";

  @Spec private @Nullable CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The file, or - for standard input.")
  private Path file = Path.of(STANDARD_INPUT);

  @Option(
      names = "--tenant",
      paramLabel = "NAME",
      description = "Where the rows go, unless the file has a tenant column.")
  private @Nullable String tenant;

  @Mixin private final StoreOptions store = new StoreOptions();

  @Option(
      names = "--format",
      paramLabel = "csv|ndjson",
      description = "By default a backup is known by its first line, and all else is CSV.")
  private @Nullable Format format;

  @Mixin private final CsvFlags flags = new CsvFlags();

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description = "Write every rejected row here, with its problem.")
  private @Nullable Path rejects;

  @Override
  public Integer call() {
    ImportResult result = run();
    CommandLine command = requireNonNull(spec).commandLine();
    JsonOutput.print(command, result, ImportJson::write);
    if (result.job() != null && result.applied() > 0) {
      command
          .getErr()
          .printf(
              tenant == null
                  ? "To undo this import, run for each tenant: tagyard undo --tenant %s --job %s%n"
                  : "To undo this import: tagyard undo --tenant %s --job %s%n",
              requireNonNullElse(tenant, "NAME"),
              result.job())
          .flush();
    }
    if (result.rejected() > 0) {
      throw Code.INVALID_REQUEST.refusal(
          "%d of %d rows were rejected; the first is on line %d: %s",
          result.rejected(),
          result.rows(),
          result.problems().get(0).line(),
          result.problems().get(0).detail());
    }
    return ExitCode.OK;
  }

  private ImportResult run() {
    boolean piped = file.toString().equals(STANDARD_INPUT);
    if (tenant != null) {
      TenantId.of(tenant);
    }
    try (var progress = new ProgressDisplay("import");
        var engines = new CommandEngines(store.configuration());
        InputStream source =
            piped
                ? progress.follow(System.in, 0)
                : progress.follow(Files.newInputStream(file), Files.size(file));
        var bytes = new BufferedInputStream(Gzip.unpacked(source))) {
      boolean isBackup = format == null ? startsLikeBackup(bytes) : format == Format.NDJSON;
      return isBackup ? restore(engines, bytes) : importCsv(engines, bytes);
    } catch (IOException e) {
      throw FileErrors.explain("import " + file, e);
    }
  }

  private ImportResult restore(CommandEngines engines, InputStream bytes) throws IOException {
    flags.options().requireNoneForBackup();
    if (rejects != null) {
      throw ImportOptions.notForBackup();
    }
    if (tenant == null) {
      throw Code.INVALID_REQUEST.refusal("a backup names no tenant; give --tenant");
    }
    return engines.openToWrite().tenant(tenant).files().restore(bytes);
  }

  private ImportResult importCsv(CommandEngines engines, InputStream bytes) throws IOException {
    CsvImport given = flags.options().forCsv();
    try (Writer rejected = openRejects()) {
      CsvImport options = rejects == null ? given : given.rejectsTo(rejected);
      if (options.isDryRun()) {
        return engines.dryRun(bytes, options, tenant == null ? null : TenantId.of(tenant));
      }
      Tagyard tagyard = engines.openToWrite();
      return tenant == null
          ? tagyard.files().importCsv(bytes, options)
          : tagyard.tenant(tenant).files().importCsv(bytes, options);
    }
  }

  private Writer openRejects() throws IOException {
    if (rejects == null) {
      return Writer.nullWriter();
    }
    if (Files.exists(rejects) && Files.exists(file) && Files.isSameFile(rejects, file)) {
      throw Code.INVALID_REQUEST.refusal("--rejects would overwrite %s; name another file", file);
    }
    return Files.newBufferedWriter(rejects);
  }

  private static boolean startsLikeBackup(BufferedInputStream bytes) throws IOException {
    int length = 64;
    bytes.mark(length);
    String start = new String(bytes.readNBytes(length), UTF_8);
    bytes.reset();
    return start.contains("\"tagyard-backup\"");
  }
}
