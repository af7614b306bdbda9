package dev.tagyard.engine.internal.files.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.api.rest.Gzip;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.internal.feed.delivery.WebhookRegistry;
import dev.tagyard.engine.internal.files.Lines;
import dev.tagyard.engine.internal.files.snapshot.SnapshotReader;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.DocumentKind;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Optional;

/** Backups as files: NDJSON in UTF-8. Both calls block, and leave their stream open. */
public final class Backups {
  private static final int MAX_LINE_CHARS = 1024 * 1024;

  private Backups() {}

  public static void write(StoredTenant tenant, OutputStream bytes) throws IOException {
    try (TenantSnapshot snapshot = SnapshotReader.whole(tenant)) {
      MessageDigest digest = Checksum.newDigest();
      Writer text =
          new BufferedWriter(new OutputStreamWriter(new DigestOutputStream(bytes, digest), UTF_8));
      BackupWriter.run(
          snapshot,
          tenant.systemTags(),
          line -> {
            String json = LineWriter.text(line);
            if (line instanceof Line.End) {
              text.append(json, 0, json.length() - 1).flush(); // The checksum closes the object.
              text.append(Checksum.ending(digest)).flush();
            } else {
              text.append(json).append('\n');
            }
          });
    }
  }

  public static ImportResult restore(StoreHandle store, TenantId tenant, InputStream file)
      throws IOException {
    try (InputStream bytes = Gzip.unpacked(file);
        var restore = new Restore(store, tenant)) {
      var checksum = new Checksum(bytes);
      Lines lines = Lines.of(checksum, UTF_8, MAX_LINE_CHARS);
      boolean needsChecksum = false;
      boolean ended = false;
      for (Optional<String> text = lines.next(); text.isPresent(); text = lines.next()) {
        if (!text.get().isBlank()) {
          Line line = parse(lines.number(), text.get());
          restore.accept(lines.number(), line);
          // Either line can require it, so that damage to the other cannot disable the check.
          needsChecksum |=
              line instanceof Line.Start start && start.format() >= Checksum.SINCE_FORMAT;
          needsChecksum |= line instanceof Line.End end && end.hasChecksum();
          ended = line instanceof Line.End;
        }
      }
      if (ended && needsChecksum) {
        checksum.verify();
      }
      return restore.finish();
    }
  }

  private static Line parse(long number, String text) {
    if (Lines.isDamaged(text)) {
      throw Restore.damaged(number, "it holds bytes that are not UTF-8");
    }
    try {
      Line line = LineReader.parse(text);
      // The tenant that was backed up may still be calling the same receivers.
      return line instanceof Line.OfDocument of && of.kind() == DocumentKind.WEBHOOK
          ? new Line.OfDocument(of.kind(), of.id(), WebhookRegistry.paused(of.id(), of.data()))
          : line;
    } catch (Refusal refusal) {
      throw Restore.damaged(number, refusal.detail());
    }
  }
}
