package dev.tagyard.engine.internal.files.backup;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.files.snapshot.DocumentReferences;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Restores a backup's lines into an empty tenant. Closing it before it has finished removes what it
 * wrote. If that fails too, the tenant stays half restored and unavailable.
 */
final class Restore implements AutoCloseable {
  private final StoreHandle store;
  private final TenantId tenant;
  private final LineOrder order = new LineOrder();
  private final SystemTagMapping systemTags = new SystemTagMapping();
  private @Nullable RestoreTarget target;
  private @Nullable RestoreLoader load;
  private Line.@Nullable End end;
  private long lines;
  private long taggings;

  Restore(StoreHandle store, TenantId tenant) {
    this.store = store;
    this.tenant = tenant;
    RestoreTarget.requireFree(new StoredTenant(store, tenant, Progress.NONE));
  }

  static Refusal damaged(long line, String why) {
    return Code.INVALID_REQUEST.refusal(
        "line %d of the backup cannot be restored: %s. Use a sound copy of the file", line, why);
  }

  /** Takes the next line, which has this number in its file. */
  void accept(long number, Line line) {
    try {
      order.require(line);
      if (line instanceof Line.OfDocument document) {
        requireReadable(document);
      }
    } catch (Refusal refusal) {
      throw damaged(number, refusal.detail());
    }
    lines++;
    if (line instanceof Line.NeededTag needed) {
      systemTags.need(needed);
    } else if (line instanceof Line.End last) {
      end = last;
    } else if (!(line instanceof Line.Start)) {
      taggings += line instanceof Line.OfTagging ? 1 : 0;
      load().add(number, systemTags.translate(line));
    }
  }

  /** Opens the tenant, if the last line has come. */
  ImportResult finish() {
    if (end == null) {
      throw Code.INVALID_REQUEST.refusal(
          "the backup stops after %d lines, without its last; use a whole copy of the file", lines);
    }
    if (load != null || end.sequence() > 0) {
      load().finish(end);
    }
    return new ImportResult(
        lines - 2, taggings, 0, 0, 0, 0, List.of(), List.of(), List.of(), List.of(), null, null);
  }

  @Override
  public void close() {
    if (target != null) {
      target.discard();
    }
  }

  private RestoreLoader load() {
    if (load == null) {
      systemTags.findIn(new StoredTenant(store, TenantId.SYSTEM, Progress.NONE));
      target = RestoreTarget.claim(store, tenant);
      load = new RestoreLoader(store, tenant, target, systemTags);
    }
    return load;
  }

  private void requireReadable(Line.OfDocument line) {
    DocumentReferences.tagsNeededBy(
        tenant, line.kind(), line.kind().create(store.ids(), line.id(), line.data()));
  }
}
