package dev.tagyard.engine.internal.support;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Document;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads documents, and writes those that are not part of a commit by compare-and-set. */
public final class DocumentStore {
  private static final int PAGE = 500;

  private final TagRepository repository;
  private final Ids ids;

  public DocumentStore(TagRepository repository, Ids ids) {
    this.repository = repository;
    this.ids = ids;
  }

  public CompletableFuture<Optional<Document>> read(DocumentKind kind, TenantId tenant, String id) {
    return repository.document(tenant, kind.word(), id);
  }

  /** The first {@code limit} documents with an id after {@code afterId}, by id. */
  public CompletableFuture<List<Document>> page(
      DocumentKind kind, TenantId tenant, @Nullable String afterId, int limit) {
    return repository.documents(tenant, kind.word(), afterId, limit);
  }

  /** All documents of a kind whose number is limited, by id. */
  public CompletableFuture<List<Document>> readAll(DocumentKind kind, TenantId tenant) {
    List<Document> all = new ArrayList<>();
    return Pager.<Document>walk(
            PAGE,
            last -> page(kind, tenant, last == null ? null : last.id(), PAGE),
            page -> completedFuture(all.addAll(page)))
        .thenApply(unused -> all);
  }

  /**
   * Replaces {@code seen}, or creates the document if that is null.
   *
   * @return the new document; empty if another writer changed it first
   */
  public CompletableFuture<Optional<Document>> replace(
      DocumentKind kind, TenantId tenant, String id, @Nullable Document seen, String data) {
    Document next = kind.create(ids, id, data);
    return repository
        .swapDocument(tenant, new Change<>(seen, next))
        .thenApply(swapped -> swapped ? Optional.of(next) : Optional.empty());
  }

  /** Returns false if another writer changed the document first. */
  public CompletableFuture<Boolean> delete(TenantId tenant, Document seen) {
    return repository.swapDocument(tenant, Change.deleted(seen));
  }
}
