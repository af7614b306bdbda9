package dev.tagyard.app.http;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.tagging.Tagger;

/**
 * Who makes a call.
 *
 * @param name the tagger and the actor, where the request names none
 */
public record Caller(String name, Role role) {
  /** Everyone, on a server without authentication. */
  public static final Caller ANONYMOUS = new Caller(Tagger.ANONYMOUS.id(), Role.ADMIN);

  /** Refuses a caller below {@code least}. */
  public void require(Role least) {
    if (!role.includes(least)) {
      throw Code.FORBIDDEN.refusal(
          "%s has the role %s, and this call needs %s",
          Text.quote(name), Words.of(role), Words.of(least));
    }
  }
}
