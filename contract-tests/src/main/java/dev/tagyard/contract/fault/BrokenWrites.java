package dev.tagyard.contract.fault;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@link Defect}s of writing. */
final class BrokenWrites {
  /** How many commits have been sent on each tenant's base, by any node. */
  private static final Map<List<?>, Integer> ATTEMPTS = new ConcurrentHashMap<>();

  private BrokenWrites() {}

  static Store ignoringTheVersion(Store store) {
    return committing(store, commit -> force(store.repository(), commit));
  }

  static Store checkingThenWriting(Store store) {
    TagRepository sound = store.repository();
    Executor aRoundTripLater = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS);
    return committing(
        store,
        commit ->
            sound
                .head(commit.tenant())
                .thenComposeAsync(
                    head ->
                        head.equals(commit.base())
                            ? force(sound, commit)
                            : completedFuture(CommitOutcome.CONFLICT),
                    aRoundTripLater));
  }

  static Store cancellingAllThatOverlap(Store store) {
    Executor aRoundTripLater = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS);
    return committing(
        store,
        commit -> {
          List<?> base = List.of(commit.tenant(), commit.base());
          ATTEMPTS.merge(base, 1, Integer::sum);
          return completedFuture(base)
              .thenComposeAsync(
                  same ->
                      ATTEMPTS.getOrDefault(same, 0) > 1
                          ? completedFuture(CommitOutcome.CONFLICT)
                          : store.repository().commit(commit),
                  aRoundTripLater);
        });
  }

  static Store ignoringTheClaim(Store store) {
    TagRepository sound = store.repository();
    return committing(
        store,
        commit ->
            sound
                .head(commit.tenant())
                .thenCompose(
                    head -> sound.commit(on(commit.base().withClaim(head.claim()), commit))));
  }

  static Store writingDocumentsFirst(Store store) {
    TagRepository sound = store.repository();
    return committing(
        store,
        commit ->
            CompletableFuture.allOf(
                    commit.changes().documents().stream()
                        .map(change -> sound.swapDocument(commit.tenant(), change))
                        .toArray(CompletableFuture[]::new))
                .thenCompose(written -> sound.commit(commit)));
  }

  static Store stoppingAtAHundredTaggings(Store store) {
    return committing(
        store,
        commit -> {
          Changes all = commit.changes();
          var some =
              new Changes(
                  all.tags(),
                  all.entities(),
                  all.taggings().stream().limit(100).toList(),
                  all.documents(),
                  all.entries());
          return store
              .repository()
              .commit(
                  new Commit(commit.tenant(), commit.base(), commit.next(), some, commit.events()));
        });
  }

  static Store swappingBlindly(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Boolean> swapDocument(TenantId tenant, Change<Document> change) {
        return document(tenant, change.latest().kind(), change.latest().id())
            .thenApply(stored -> stored.map(it -> new Change<>(it, change.after())).orElse(change))
            .thenCompose(blind -> super.swapDocument(tenant, blind));
      }
    };
  }

  static Store ignoringRedactions(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
        return completedFuture(null);
      }
    };
  }

  static Store redactingBlindly(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
        Envelope first = changes.get(0).latest();
        return read(tenant, first.sequence() - 1, 1)
            .thenApply(
                page ->
                    page.events().stream()
                        .filter(it -> it.sequence() == first.sequence())
                        .map(stored -> new Change<>(stored, first))
                        .toList())
            .thenCompose(blind -> super.replace(tenant, blind))
            .thenCompose(unused -> super.replace(tenant, changes));
      }
    };
  }

  static Store ignoringTokens(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
        return markDue(seen).thenCompose(marked -> super.postponeDue(seen, next));
      }
    };
  }

  static Store purgingAnyVersion(Store store) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
        return head(tenant).thenCompose(head -> super.purge(tenant, head.version()));
      }
    };
  }

  private static Store committing(
      Store store, Function<Commit, CompletableFuture<CommitOutcome>> broken) {
    return new ForwardingStore(store) {
      @Override
      public CompletableFuture<CommitOutcome> commit(Commit commit) {
        return broken.apply(commit);
      }
    };
  }

  /** Commits on whatever head there is. */
  private static CompletableFuture<CommitOutcome> force(TagRepository sound, Commit commit) {
    return sound
        .head(commit.tenant())
        .thenCompose(head -> sound.commit(on(head, commit)))
        .thenCompose(
            outcome ->
                outcome == CommitOutcome.CONFLICT
                    ? force(sound, commit)
                    : completedFuture(outcome));
  }

  private static Commit on(Head base, Commit commit) {
    return new Commit(commit.tenant(), base, commit.next(), commit.changes(), commit.events());
  }
}
