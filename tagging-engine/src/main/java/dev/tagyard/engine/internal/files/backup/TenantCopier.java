package dev.tagyard.engine.internal.files.backup;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCopy;
import dev.tagyard.engine.file.TenantCopy.Outcome;
import dev.tagyard.engine.internal.background.erasure.Erasures;
import dev.tagyard.engine.internal.files.snapshot.ReadPosition;
import dev.tagyard.engine.internal.files.snapshot.SnapshotReader;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Head;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies one tenant by piping a backup into a restore, and then keeps that copy up to date. */
final class TenantCopier {
  private final StoreHandle source;
  private final StoreHandle target;
  private final TenantId id;
  private final Progress progress;
  private final boolean resumes;

  private @Nullable Copied copied;
  private @Nullable TenantCopy status;

  /** The copy's position in the source's log, and its head version after the last write. */
  private record Copied(ReadPosition position, String version) {}

  /** With {@code resumes}, it also updates a copy that an earlier run made. */
  TenantCopier(
      StoreHandle source, StoreHandle target, TenantId id, Progress progress, boolean resumes) {
    this.source = source;
    this.target = target;
    this.id = id;
    this.progress = progress;
    this.resumes = resumes;
  }

  /** Empty while neither store has the tenant. */
  Optional<TenantCopy> status() {
    return Optional.ofNullable(status);
  }

  boolean hasFailed() {
    return status != null && status.outcome() == Outcome.FAILED;
  }

  /** Whether the source has events that the copy lacks. */
  boolean isBehind() {
    return open(source).head().sequence() > (copied == null ? 0 : copied.position().sequence());
  }

  /**
   * Brings the copy to a recent sequence, and returns how many events it lacked.
   *
   * @param beforeWriting runs once the tenant has been read
   */
  long run(Runnable beforeWriting) {
    try {
      return bringUpToDate(open(source), beforeWriting);
    } catch (Refusal refusal) {
      note(Outcome.FAILED, refusal.detail());
      return 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long bringUpToDate(StoredTenant from, Runnable beforeWriting) throws IOException {
    StoredTenant to = open(target);
    if (!RestoreTarget.isOccupied(to)) {
      copied = null;
    } else if (copied != null && !copied.version().equals(to.head().version())) {
      throw Code.PRECONDITION_FAILED.refusal(
          "something else wrote to its copy, which is left as it is; stop the target's servers, and start again");
    } else if (copied != null && !copied.position().leadsTo(from)) {
      discard(from, to, copied.position());
      to = open(target);
    }

    if (from.head().phase() == Head.Phase.ERASING) {
      note(Outcome.SKIPPED, "it is being erased");
      return 0;
    }
    if (from.head().isEmpty()) {
      if (resumes && RestoreTarget.isOccupied(to)) {
        note(Outcome.SKIPPED, "only the target has it, and it is left as it is");
      }
      return 0;
    }
    from.requireOpen();
    if (!RestoreTarget.isOccupied(to)) {
      return copy(from, beforeWriting);
    }
    if (copied == null) {
      adopt(from, to);
      if (!resumes) {
        return 0;
      }
    }
    return update(from, to, requireNonNull(copied).position(), beforeWriting);
  }

  private long copy(StoredTenant from, Runnable beforeWriting) throws IOException {
    try (TenantSnapshot snapshot = SnapshotReader.whole(from);
        var restore = new Restore(target, id)) {
      beforeWriting.run();
      var number = new AtomicLong();
      BackupWriter.run(
          snapshot, from.systemTags(), line -> restore.accept(number.incrementAndGet(), line));
      ImportResult result = restore.finish();
      remember(snapshot.position());
      note(
          Outcome.COPIED, "records: " + result.rows() + ", of which taggings: " + result.applied());
      return snapshot.head().sequence() - snapshot.floor();
    }
  }

  private long update(
      StoredTenant from, StoredTenant to, ReadPosition since, Runnable beforeWriting) {
    try (TenantSnapshot snapshot = SnapshotReader.since(from, since)) {
      beforeWriting.run();
      CopyUpdate.apply(target, snapshot, to);
      remember(snapshot.position());
      if (hasFailed()) {
        note(Outcome.COPIED, "it is up to date again");
      }
      return snapshot.head().sequence() - since.sequence();
    }
  }

  /**
   * Takes the target's tenant as a copy, if it is equal to the source's or is an earlier state of
   * it.
   */
  private void adopt(StoredTenant from, StoredTenant to) throws IOException {
    long sequence = to.head().sequence();
    Optional<String> lastEvent = to.eventId(sequence);
    boolean isEarlier = lastEvent.isPresent() && lastEvent.equals(from.eventId(sequence));
    if (isEarlier && resumes) {
      note(Outcome.PRESENT, "the target holds an earlier copy, which is brought up to date");
    } else if (sequence == from.head().sequence() && Arrays.equals(digest(from), digest(to))) {
      note(Outcome.PRESENT, "the target holds an equal one");
    } else {
      throw Code.PRECONDITION_FAILED.refusal(
          isEarlier
              ? "the target holds an earlier copy, which is left as it is; copy with --follow to update it"
              : id.isSystem()
                  ? "the target has other system records, which are left as they are; copy into a new store"
                  : "the target holds a different one, which is left as it is; erase it to copy again");
    }
    copied =
        new Copied(
            new ReadPosition(sequence, from.eventId(sequence).orElse(null), null, null),
            to.head().version());
  }

  /**
   * Erases a copy whose position is no longer in the source's log, but only if the source was
   * erased or trimmed. Otherwise the source may have lost data, and the copy is all that is left.
   */
  private void discard(StoredTenant from, StoredTenant to, ReadPosition position) {
    boolean isErased =
        from.head().phase() == Head.Phase.ERASING
            || Stream.of(DocumentKind.RUNNING_JOB, DocumentKind.FINISHED_JOB)
                .flatMap(from.system()::documents)
                .anyMatch(job -> Erasures.erases(job, id));
    if (!isErased && from.floor() <= position.sequence()) {
      throw Code.PRECONDITION_FAILED.refusal(
          "the source has lost events that its copy holds, so the copy is left as it is; erase it to copy again");
    }
    RestoreTarget copy = RestoreTarget.resume(target, to);
    copy.commit(Changes.NONE, List.of());
    copy.discard();
    copied = null;
    note(Outcome.SKIPPED, "the source has erased it, so its copy is erased too");
  }

  private void remember(ReadPosition position) {
    copied = new Copied(position, open(target).head().version());
  }

  private void note(Outcome outcome, String detail) {
    status = new TenantCopy(id, outcome, detail);
  }

  private StoredTenant open(StoreHandle store) {
    return new StoredTenant(store, id, progress);
  }

  private static byte[] digest(StoredTenant tenant) throws IOException {
    MessageDigest digest = Checksum.newDigest();
    Backups.write(tenant, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return digest.digest();
  }
}
