package dev.tagyard.engine.internal.backup;

import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCopy;
import dev.tagyard.engine.file.TenantCopy.Outcome;
import dev.tagyard.engine.internal.node.Node;
import dev.tagyard.engine.internal.walk.Pages;
import dev.tagyard.engine.internal.walk.StoredTenant;
import dev.tagyard.port.Head;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Copies tenants from one store to another, as a backup and its restore with no file between. */
public final class Copier {
  private final Node source;
  private final Node target;
  private final Progress progress;

  public Copier(Node source, Node target, Progress progress) {
    this.source = source;
    this.target = target;
    this.progress = progress;
  }

  /** Reports each tenant as it is done. One that fails does not stop the others. */
  public void copyAll(Consumer<TenantCopy> report) {
    Pages.tenants(
        source.repository(),
        tenant -> {
          var from = new StoredTenant(source, tenant, progress);
          if (!from.head().isEmpty()) {
            report.accept(attempt(from));
          }
        });
  }

  private TenantCopy attempt(StoredTenant from) {
    if (from.head().phase() == Head.Phase.ERASING) {
      return new TenantCopy(from.id(), Outcome.SKIPPED, "it is being erased");
    }
    try {
      from.requireWhole();
      var existing = new StoredTenant(target, from.id(), progress);
      return Target.isOccupied(existing) ? compare(from, existing) : copy(from);
    } catch (Refusal refusal) {
      return new TenantCopy(from.id(), Outcome.FAILED, refusal.detail());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private TenantCopy copy(StoredTenant from) throws IOException {
    try (var restore = new Restore(target, from.id())) {
      var number = new AtomicLong();
      Dump.run(from, line -> restore.accept(number.incrementAndGet(), line));
      ImportResult result = restore.finish();
      return new TenantCopy(
          from.id(),
          Outcome.COPIED,
          "records: " + result.rows() + ", of which taggings: " + result.applied());
    }
  }

  private static TenantCopy compare(StoredTenant from, StoredTenant existing) throws IOException {
    boolean equal =
        from.head().sequence() == existing.head().sequence()
            && Arrays.equals(digest(from), digest(existing));
    if (equal) {
      return new TenantCopy(from.id(), Outcome.PRESENT, "the target holds an equal one");
    }
    return new TenantCopy(
        from.id(),
        Outcome.FAILED,
        from.id().isSystem()
            ? "the target has other system records, which are left as they are; copy into a new store"
            : "the target holds a different one, which is left as it is; erase it to copy again");
  }

  private static byte[] digest(StoredTenant tenant) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      Backups.write(tenant, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
