package dev.tagyard.app.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.api.json.Shape;
import dev.tagyard.app.config.AuthSettings;
import dev.tagyard.app.http.Principal;
import dev.tagyard.app.http.Role;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.tagging.Tagger;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the caller from the claims of a token whose signature has been verified. */
record ClaimsReader(AuthSettings.Jwt settings) {
  /** The issuer's clock may be ahead of this one. */
  private static final Duration SKEW = Duration.ofMinutes(1);

  /** The end of the year 9999. */
  private static final long LAST_SECOND = 253_402_300_799L;

  private static final Set<String> SCOPE_CLAIMS = Set.of("scope", "scp");

  Principal callerOf(JsonNode claims, Instant now) {
    if (!settings.issuer().equals(claims.path("iss").textValue())) {
      throw invalid("its iss is not auth.jwt.issuer");
    }
    if (!texts(claims.at(settings.audienceClaim())).contains(settings.audience())) {
      throw invalid("its claim " + settings.audienceClaim() + " does not hold auth.jwt.audience");
    }
    if (!claims.path("exp").isNumber()) {
      throw invalid("it has no exp");
    }
    if (claims.path("nbf").asDouble() > (double) now.plus(SKEW).getEpochSecond()) {
      throw invalid("its nbf is still to come");
    }
    long expiry = (long) Math.max(0, Math.min(claims.path("exp").asDouble(), (double) LAST_SECOND));
    return new Principal(
        name(claims),
        role(claims),
        texts(claims.at(settings.tenants())),
        Instant.ofEpochSecond(expiry));
  }

  private String name(JsonNode claims) {
    try {
      return Tagger.of(Shape.ID.read("name", claims.at(settings.name()))).requireCaller().id();
    } catch (Refusal e) {
      throw invalid("its claim " + settings.name() + " is missing, or cannot be a tagger's id")
          .causedBy(e);
    }
  }

  /** The highest role in the claim, which may also list other services' roles. */
  private Role role(JsonNode claims) {
    return roleValues(claims)
        .flatMap(value -> Stream.ofNullable(settings.roles().get(value)))
        .max(Comparator.naturalOrder())
        .orElseThrow(
            () ->
                Code.FORBIDDEN.refusal(
                    "the token's claim %s gives no role; it needs one of %s",
                    settings.role(), String.join(", ", settings.roles().keySet())));
  }

  /** Only a scope is split at spaces, so that a group named "sales admin" gives no role. */
  private Stream<String> roleValues(JsonNode claims) {
    JsonNode claim = claims.at(settings.role());
    return claim.isTextual() && SCOPE_CLAIMS.contains(settings.role().last().getMatchingProperty())
        ? Stream.of(claim.asText().split(" "))
        : texts(claim).stream();
  }

  /** A single value is read as a list of one. */
  private static List<String> texts(JsonNode claim) {
    return (claim.isArray() ? claim.valueStream() : Stream.of(claim))
        .filter(value -> value.isTextual() || value.isIntegralNumber())
        .map(JsonNode::asText)
        .toList();
  }

  static Refusal invalid(String why) {
    return Code.UNAUTHENTICATED.refusal("the token is not accepted: %s", why);
  }
}
