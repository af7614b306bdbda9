package dev.tagyard.api;

import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportPreview;
import dev.tagyard.engine.file.ImportResult;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Imports and exports one tenant. Each call streams in bounded memory, blocks until it is done,
 * leaves its stream open, and refuses by throwing a {@link Refusal}.
 */
public interface FilesApi {
  /**
   * Applies each row as a request would be. Valid rows are applied, and the result names the
   * others. A refusal partway through a file says how far the import came. The file may also be an
   * {@code .xlsx} workbook, and may be gzipped.
   */
  ImportResult importCsv(InputStream file, CsvImport options) throws IOException;

  /**
   * Shows how the start of a file would be read, even if it would be refused for its columns or its
   * lists. It writes nothing.
   */
  ImportPreview preview(InputStream file, CsvImport options) throws IOException;

  /**
   * Restores a backup into this tenant, which must be empty or half restored. It is all or none,
   * and the tenant is not served meanwhile. Its webhooks are paused.
   */
  ImportResult restore(InputStream backup) throws IOException;

  /**
   * Writes the tenant out as it was at one sequence, even if it is in use. It is read into a
   * temporary file first.
   */
  void export(Format format, OutputStream file) throws IOException;

  /** As {@link #export}, for the taggings that the options select. */
  void exportCsv(CsvExport options, OutputStream file) throws IOException;
}
