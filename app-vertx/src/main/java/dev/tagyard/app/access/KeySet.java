package dev.tagyard.app.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.api.json.Json;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a JSON Web Key Set into the form that Vert.x needs: one entry for a key and algorithm. */
final class KeySet {
  /** Symmetric keys are ignored: anyone could sign with a published one. */
  private static final Set<String> PUBLIC_KEY_TYPES = Set.of("RSA", "EC", "OKP");

  private static final List<String> RSA_ALGORITHMS =
      List.of("RS256", "RS384", "RS512", "PS256", "PS384", "PS512");
  private static final Map<String, String> ALGORITHM_BY_CURVE =
      Map.of(
          "P-256", "ES256",
          "P-384", "ES384",
          "P-521", "ES512",
          "Ed25519", "EdDSA",
          "Ed448", "EdDSA");

  private KeySet() {}

  static List<JsonObject> signingKeys(byte[] json) {
    return Json.object("the key set", json)
        .required("keys")
        .valueStream()
        .filter(key -> PUBLIC_KEY_TYPES.contains(key.path("kty").asText()))
        .filter(key -> key.path("use").asText("sig").equals("sig"))
        .flatMap(key -> algorithmsOf(key).map(algorithm -> entry(key, algorithm)))
        .toList();
  }

  /** A key that names no algorithm serves all those of its type. */
  private static Stream<String> algorithmsOf(JsonNode key) {
    if (key.hasNonNull("alg")) {
      return Stream.of(key.path("alg").asText());
    }
    return key.path("kty").asText().equals("RSA")
        ? RSA_ALGORITHMS.stream()
        : Stream.ofNullable(ALGORITHM_BY_CURVE.get(key.path("crv").asText()));
  }

  private static JsonObject entry(JsonNode key, String algorithm) {
    JsonObject entry = new JsonObject(key.toString()).put("alg", algorithm);
    // Being published makes a key good. Vert.x would drop one whose certificate has expired.
    if (key.has("n") || key.has("x")) {
      entry.remove("x5c");
    }
    return entry;
  }
}
