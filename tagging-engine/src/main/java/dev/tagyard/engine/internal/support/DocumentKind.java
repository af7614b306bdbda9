package dev.tagyard.engine.internal.support;

import dev.tagyard.domain.Words;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;

/** Every kind of document that the engine stores. Their spellings are part of the format. */
public enum DocumentKind {
  POLICY(Role.SETTING),
  RULE(Role.SETTING),
  /** The names that a system tag has in one tenant only, from tags merged into it. */
  ALIASES(Role.SETTING),
  /** Has a {@code tags} array of ids. */
  WEBHOOK(Role.SETTING),
  /** The times when a clock that ran ahead was set back. */
  CLOCK(Role.SETTING),
  /** The latest records that were changed with no event. */
  UNLOGGED(Role.LOCAL_SETTING),
  /** A sink that some node publishes every tenant's events to. Only the system has these. */
  SINK(Role.LOCAL_SETTING),
  /** How far a webhook or a sink has delivered one tenant's events. */
  POSITION(Role.RECORD),
  /** The checkpoint of the last event that was trimmed from the log. */
  FLOOR(Role.RECORD),
  /** How many tags are below the tag whose id it has. */
  SUBTREE(Role.RECORD),
  /** Has a {@code tags} array of ids. */
  RUNNING_JOB(Role.RECORD),
  FINISHED_JOB(Role.RECORD),
  /** Marks the finished job whose id it has as one that names entities, for erasures to find. */
  JOB_WITH_PROBLEMS(Role.RECORD),
  /** How far an erasure has redacted this store, under its job's id. */
  REDACTION(Role.TRANSIENT),
  LEASE(Role.TRANSIENT);

  private enum Role {
    SETTING,
    /** A setting that means nothing in another store. */
    LOCAL_SETTING,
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
    return role == Role.SETTING || role == Role.LOCAL_SETTING;
  }

  /** Whether it belongs in a backup. */
  public boolean isBackedUp() {
    return role == Role.SETTING || role == Role.RECORD;
  }

  /** A document of this kind, with a new version. */
  public Document create(Ids ids, String id, String data) {
    return new Document(word(), id, ids.next(), data);
  }
}
