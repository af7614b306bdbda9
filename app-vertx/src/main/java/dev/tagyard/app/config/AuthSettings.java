package dev.tagyard.app.config;

import com.fasterxml.jackson.core.JsonPointer;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.app.http.Principal;
import dev.tagyard.app.http.Role;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import java.net.URI;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code auth}.
 *
 * @param keys who holds each API key, by its SHA-256 in lower-case hex
 */
public record AuthSettings(Map<String, Principal> keys, @Nullable Jwt jwt) {
  private static final Pattern SHA_256 = Pattern.compile("[0-9a-fA-F]{64}");

  /** The digest of an empty key, which a script produces from an unset variable. */
  private static final String EMPTY_KEY_DIGEST =
      "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";

  /**
   * The token issuer to trust, and the claims that describe the caller.
   *
   * @param roles the role that each value of the role claim gives
   */
  public record Jwt(
      String issuer,
      String audience,
      URI jwksUrl,
      JsonPointer audienceClaim,
      JsonPointer name,
      JsonPointer role,
      JsonPointer tenants,
      Map<String, Role> roles) {
    private static Jwt read(Fields keys) {
      keys.only("issuer", "audience", "jwksUrl", "claims", "roles");
      Fields claims =
          Configuration.section(keys, "claims").only("audience", "name", "role", "tenants");
      return new Jwt(
          keys.required("issuer", Shape.TEXT),
          keys.required("audience", Shape.TEXT),
          keys.required("jwksUrl", WebAddress.URL),
          claim(claims.optional("audience", Shape.TEXT).orElse("aud")),
          claim(claims.optional("name", Shape.TEXT).orElse("sub")),
          claim(claims.optional("role", Shape.TEXT).orElse("role")),
          claim(claims.optional("tenants", Shape.TEXT).orElse("tenants")),
          readRoles(keys));
    }

    /** With {@code roles}, a role's own name gives nothing: it may be another service's word. */
    private static Map<String, Role> readRoles(Fields keys) {
      boolean mapped = keys.field("roles", Shape.OBJECT).given();
      Fields listed =
          Configuration.section(keys, "roles").only("reader", "tagger", "writer", "admin");
      Map<String, Role> roles = new LinkedHashMap<>();
      for (Role role : EnumSet.range(Role.READER, Role.ADMIN)) {
        String name = Words.of(role);
        listed
            .optional(name, Shape.TEXT.list())
            .orElse(mapped ? List.of() : List.of(name))
            .forEach(value -> roles.put(value, role));
      }
      if (roles.isEmpty()) {
        throw Code.INVALID_REQUEST.refusal(
            "auth.jwt.roles lists nothing, so no token would have a role; add a value, or remove it");
      }
      return Collections.unmodifiableMap(roles);
    }

    private static JsonPointer claim(String name) {
      return name.startsWith("/")
          ? JsonPointer.compile(name)
          : JsonPointer.empty().appendProperty(name);
    }
  }

  static AuthSettings read(Fields section) {
    section.only("keys", "jwt");
    Map<String, Principal> keys = new HashMap<>();
    Shape<Principal> key = (path, entry) -> readKey(path, Shape.OBJECT.read(path, entry), keys);
    section.optional("keys", key.list());
    Jwt jwt = section.optional("jwt", Shape.OBJECT.map(Jwt::read)).orElse(null);
    if (keys.isEmpty() && jwt == null) {
      throw Code.INVALID_REQUEST.refusal(
          "auth has no key and no jwt, so nobody could call; add one (tagyard key makes a key), or remove auth");
    }
    return new AuthSettings(Map.copyOf(keys), jwt);
  }

  /** The caller that a key's configuration entry describes. */
  public static Principal holder(String name, String role, List<String> tenants) {
    tenants.stream().filter(tenant -> !tenant.equals(Principal.ALL_TENANTS)).forEach(TenantId::of);
    return new Principal(
        name,
        Role.named(role)
            .orElseThrow(
                () ->
                    Code.INVALID_REQUEST.refusal(
                        "role cannot be %s; use reader, tagger, writer or admin",
                        Text.quote(role))),
        tenants,
        null);
  }

  private static Principal readKey(String path, Fields entry, Map<String, Principal> keys) {
    entry.only("name", "sha256", "role", "tenants");
    String digest = entry.required("sha256", Shape.TEXT).toLowerCase(Locale.ROOT);
    if (!SHA_256.matcher(digest).matches() || digest.equals(EMPTY_KEY_DIGEST)) {
      // It may be the key itself, so the message does not repeat it.
      throw Code.INVALID_REQUEST.refusal(
          "%s.sha256 is not the 64 hex digits of a key's digest; tagyard key prints a whole entry",
          path);
    }
    String name = entry.required("name", Shape.ID);
    String role = entry.required("role", Shape.TEXT);
    List<String> tenants = entry.required("tenants", Shape.ID.list());
    try {
      Principal holder = holder(name, role, tenants);
      if (keys.put(digest, holder) != null) {
        throw Code.INVALID_REQUEST.refusal(
            "an earlier entry has the same sha256; give each its own key");
      }
      return holder;
    } catch (Refusal e) {
      throw e.code().refusal("%s: %s", path, e.detail()).causedBy(e);
    }
  }

  /** Leaves out the digests. */
  @Override
  public String toString() {
    return "AuthSettings[" + keys.size() + " keys]";
  }
}
