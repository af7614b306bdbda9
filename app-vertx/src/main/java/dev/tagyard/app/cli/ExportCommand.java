package dev.tagyard.app.cli;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Code;
import dev.tagyard.engine.TenantFiles;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "export",
    description = "Writes a tenant out as a backup, or its taggings as CSV.",
    sortOptions = false)
final class ExportCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--tenant", required = true, paramLabel = "NAME", description = "Which one.")
  private String tenant = "";

  @Mixin private final StoreOptions store = new StoreOptions();

  @Option(names = "--format", paramLabel = "csv|ndjson", description = "ndjson by default.")
  private Format format = Format.NDJSON;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write here, and only if the export is whole, in place of standard output.")
  private @Nullable Path output;

  @Mixin private final ExportFlags flags = new ExportFlags();

  @Override
  public void run() {
    CsvExport options = flags.options(format);
    try (var engines = new CommandEngines(store.configuration())) {
      TenantFiles files = engines.open().tenant(tenant).files();
      if (output == null) {
        // System.out would hide a full disk or a closed pipe.
        export(files, options, new FileOutputStream(FileDescriptor.out));
      } else {
        exportTo(files, options, output);
      }
    } catch (IOException e) {
      throw FileErrors.explain("write the export", e);
    }
  }

  private void exportTo(TenantFiles files, CsvExport options, Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Code.INVALID_REQUEST.refusal("--output %s is not a plain file; name one", file);
    }
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path partial = Files.createTempFile(target.getParent(), "tagyard-", ".partial");
    try {
      try (var bytes = new FileOutputStream(partial.toFile())) {
        export(files, options, bytes);
        bytes.getFD().sync();
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private void export(TenantFiles files, CsvExport options, OutputStream bytes) throws IOException {
    var records = new AtomicLong();
    try (var progress = new ProgressDisplay("export")) {
      Progress counting =
          (id, count) -> {
            records.addAndGet(count);
            progress.advanced(id, count);
          };
      if (format == Format.CSV) {
        files.exportCsv(options, bytes, counting);
      } else {
        files.export(format, bytes, counting);
      }
    }
    if (records.get() == 0) {
      requireNonNull(spec)
          .commandLine()
          .getErr()
          .printf("tagyard: tenant '%s' is empty in this store%n", tenant)
          .flush();
    }
  }
}
