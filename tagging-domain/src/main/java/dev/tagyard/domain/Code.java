package dev.tagyard.domain;

import java.util.Locale;

/** Why a call was refused. A code's text is stable, so programs may branch on it. */
public enum Code {
  INVALID_REQUEST,
  INVALID_QUERY,
  INVALID_CURSOR,
  UNAUTHENTICATED,
  FORBIDDEN,
  NOT_FOUND,
  METHOD_NOT_ALLOWED,
  NAME_TAKEN,
  TAG_IN_USE,
  CURSOR_EXPIRED,
  PRECONDITION_FAILED,
  TOO_LARGE,
  UNSUPPORTED_MEDIA_TYPE,
  UNKNOWN_TAG,
  TAG_ARCHIVED,
  CUSTOM_TAGS_DISABLED,
  ENTITY_TYPE_NOT_ALLOWED,
  INVALID_SCHEDULE,
  GROUP_CONFLICT,
  LIMIT_EXCEEDED,
  INVALID_MERGE,
  INVALID_PARENT,
  INVALID_RULE,
  INVALID_WEBHOOK,
  IDEMPOTENCY_KEY_REUSED,
  OVERLOADED,
  /** The store could not be reached, and nothing was written. */
  STORE_UNAVAILABLE,
  /** The store stopped answering during a write, which may have been committed. */
  OUTCOME_UNKNOWN;

  /** Whether the same call may succeed a little later. */
  public boolean isTransient() {
    return this == OVERLOADED || this == STORE_UNAVAILABLE || this == OUTCOME_UNKNOWN;
  }

  /** A refusal with this code, and a detail formatted as by {@link String#format}. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be the domain's only dependency.
  public Refusal refusal(String detail, Object... values) {
    return new Refusal(this, String.format(Locale.ROOT, detail, values));
  }
}
