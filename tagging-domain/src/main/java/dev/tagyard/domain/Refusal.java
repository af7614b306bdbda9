package dev.tagyard.domain;

import static java.util.Objects.requireNonNull;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A call that Tagyard did not carry out. Unless its code is {@link Code#OUTCOME_UNKNOWN}, the call
 * changed nothing. The message names the offending value and says how to fix it.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Code code;
  private final @Nullable Integer position;

  public Refusal(Code code, String detail) {
    this(code, detail, null, null);
  }

  private Refusal(Code code, String detail, @Nullable Integer position, @Nullable Throwable cause) {
    super(detail, cause);
    this.code = code;
    this.position = position;
  }

  public Code code() {
    return code;
  }

  public String detail() {
    return requireNonNull(getMessage());
  }

  /** Where a query or a rule's condition goes wrong, in code points from 0. */
  public OptionalInt position() {
    return position == null ? OptionalInt.empty() : OptionalInt.of(position);
  }

  /** This refusal, pointing at a position. */
  public Refusal at(int position) {
    return new Refusal(code, detail(), position, getCause());
  }

  /** This refusal, with the failure behind it. */
  public Refusal causedBy(Throwable cause) {
    return new Refusal(code, detail(), position, cause);
  }
}
