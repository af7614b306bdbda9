package dev.tagyard.engine.internal.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.internal.node.Node;
import dev.tagyard.engine.internal.text.Lines;
import dev.tagyard.engine.internal.walk.StoredTenant;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Optional;

/** Backups as files: NDJSON in UTF-8. Both calls block, and leave their stream open. */
public final class Backups {
  private static final int MAX_LINE_CHARS = 1024 * 1024;

  private Backups() {}

  public static void write(StoredTenant tenant, OutputStream bytes) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
    Dump.run(tenant, line -> text.append(LineWriter.text(line)).append('\n'));
    text.flush();
  }

  public static ImportResult restore(Node node, TenantId tenant, InputStream bytes)
      throws IOException {
    try (var restore = new Restore(node, tenant)) {
      Lines lines = Lines.of(bytes, UTF_8, MAX_LINE_CHARS);
      for (Optional<String> text = lines.next(); text.isPresent(); text = lines.next()) {
        if (!text.get().isBlank()) {
          restore.accept(lines.number(), parse(lines.number(), text.get()));
        }
      }
      return restore.finish();
    }
  }

  private static Line parse(long number, String text) {
    if (Lines.isDamaged(text)) {
      throw Restore.damaged(number, "it holds bytes that are not UTF-8");
    }
    try {
      return LineReader.parse(text);
    } catch (Refusal refusal) {
      throw Restore.damaged(number, refusal.detail());
    }
  }
}
