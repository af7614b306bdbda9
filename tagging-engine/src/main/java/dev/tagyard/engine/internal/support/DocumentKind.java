package dev.tagyard.engine.internal.support;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.engine.internal.support.async.Loops;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Every kind of document that the engine stores. Their spellings are part of the format. */
public enum DocumentKind {
  POLICY(Role.SETTING),
  RULE(Role.SETTING),
  /** The names that a system tag has in one tenant only, from tags merged into it. */
  ALIASES(Role.SETTING),
  /** Has a {@code tags} array of ids. */
  WEBHOOK(Role.SETTING),
  /** The latest time that a clock which ran ahead gave the tenant. */
  CLOCK(Role.SETTING),
  /** How far a webhook has delivered one tenant's events. */
  POSITION(Role.RECORD),
  /** The mark of the last event that was trimmed from the log. */
  FLOOR(Role.RECORD),
  /** Has a {@code tags} array of ids. */
  RUNNING_JOB(Role.RECORD),
  FINISHED_JOB(Role.RECORD),
  LEASE(Role.TRANSIENT);

  private static final int PAGE = 500;

  private enum Role {
    SETTING,
    RECORD,
    TRANSIENT
  }

  private final Role role;

  DocumentKind(Role role) {
    this.role = role;
  }

  public String word() {
    return Words.of(this);
  }

  /**
   * Whether it is written only by commits that move {@link Head#settingsVersion}, and is cached.
   */
  public boolean isSetting() {
    return role == Role.SETTING;
  }

  /** Whether it belongs in a backup. */
  public boolean isBackedUp() {
    return role != Role.TRANSIENT;
  }

  /** A document of this kind, with a new version. */
  public Document create(Node node, String id, String data) {
    return new Document(word(), id, node.newId(), data);
  }

  public CompletableFuture<Optional<Document>> read(Node node, TenantId tenant, String id) {
    return node.repository().document(tenant, word(), id);
  }

  /** All of a kind whose number is limited, by id. */
  public CompletableFuture<List<Document>> readAll(Node node, TenantId tenant) {
    List<Document> all = new ArrayList<>();
    return Loops.until(
            () ->
                node.repository()
                    .documents(
                        tenant, word(), all.isEmpty() ? null : all.get(all.size() - 1).id(), PAGE)
                    .thenApply(
                        page -> {
                          all.addAll(page);
                          return page.size() < PAGE;
                        }))
        .thenApply(unused -> all);
  }
}
