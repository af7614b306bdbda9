package dev.tagyard.domain.event;

import dev.tagyard.domain.Text;
import dev.tagyard.domain.tagging.Tagger;

/** Who or what made a change. */
public record Actor(Type type, String id) {
  public static final Actor ANONYMOUS = caller(Tagger.ANONYMOUS.id());
  public static final Actor SCHEDULE = new Actor(Type.SCHEDULE, "schedule");

  /** The kinds of actor. */
  public enum Type {
    CALLER,
    RULE,
    SCHEDULE,
    JOB
  }

  public static Actor caller(String id) {
    return new Actor(Type.CALLER, Text.requireIdentifier("actor", id, Tagger.MAX_BYTES));
  }
}
