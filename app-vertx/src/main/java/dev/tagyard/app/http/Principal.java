package dev.tagyard.app.http;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.tagging.Tagger;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a call, and what they may do.
 *
 * @param name the tagger and the actor, where the request names none
 * @param tenants those in which the role holds; {@link #ALL_TENANTS} stands for every one
 * @param expiresAt when the credentials run out, if they do
 */
public record Principal(String name, Role role, List<String> tenants, @Nullable Instant expiresAt) {
  public static final String ALL_TENANTS = "*";

  /** The caller on a server without authentication. */
  public static final Principal ANONYMOUS =
      new Principal(Tagger.ANONYMOUS.id(), Role.ADMIN, List.of(ALL_TENANTS), null);

  /** The caller on a route that needs no credentials. */
  static final Principal UNKNOWN = new Principal(Tagger.ANONYMOUS.id(), Role.OPEN, List.of(), null);

  public Principal {
    Tagger.of(name).requireCaller();
    tenants = List.copyOf(tenants);
  }

  /** Refuses a caller below {@code min}. */
  public void require(Role min) {
    require(min, "this call");
  }

  /**
   * Refuses a caller whose role is below {@code min}. The refusal names {@code what} as needing it.
   */
  public void require(Role min, String what) {
    if (!role.includes(min)) {
      throw Code.FORBIDDEN.refusal(
          "%s has the role %s, and %s needs %s",
          Text.quote(name), Words.of(role), what, Words.of(min));
    }
  }

  /** Refuses a caller whose role does not hold in this tenant. */
  void requireTenant(String tenant) {
    if (!tenants.contains(ALL_TENANTS) && !tenants.contains(tenant)) {
      throw Code.FORBIDDEN.refusal(
          "%s has no access to tenant %s; GET /v1/me lists its tenants",
          Text.quote(name), Text.quote(tenant));
    }
  }

  void requireAllTenants() {
    if (!tenants.contains(ALL_TENANTS)) {
      throw Code.FORBIDDEN.refusal(
          "this call needs an admin of all tenants (\"*\"), and %s is bound to some",
          Text.quote(name));
    }
  }
}
