package dev.tagyard.domain.tagging;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Text;

/**
 * Who applied a tag: a user, a job, or {@code rule:NAME}.
 *
 * @param id opaque and case-sensitive
 */
public record Tagger(String id) implements Comparable<Tagger> {
  public static final int MAX_BYTES = 256;
  public static final Tagger ANONYMOUS = new Tagger("anonymous");

  private static final String RULE_PREFIX = "rule:";

  public Tagger {
    Text.requireIdentifier("tagger", id, MAX_BYTES);
  }

  public static Tagger of(String id) {
    return new Tagger(id);
  }

  public static Tagger ofRule(String qualifiedName) {
    return new Tagger(RULE_PREFIX + qualifiedName);
  }

  public boolean isRule() {
    return id.startsWith(RULE_PREFIX);
  }

  /** Returns this, or refuses if it is a rule: callers may not tag in a rule's name. */
  @Internal
  public Tagger requireCaller() {
    if (isRule()) {
      throw Code.INVALID_REQUEST.refusal(
          "tagger %s is reserved for a rule; choose one that does not start with %s",
          Text.quote(id), RULE_PREFIX);
    }
    return this;
  }

  @Override
  public int compareTo(Tagger other) {
    return Text.compare(id, other.id);
  }

  @Override
  public String toString() {
    return id;
  }
}
