package dev.tagyard.engine.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.IdempotencyKey;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.port.StoreKey;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** An idempotency key in its scope. Every hash includes it, so none can be tested without it. */
public record RequestKey(TenantId tenant, Actor caller, IdempotencyKey key) {
  private static final int HASH_BYTES = 16;

  /** Where the receipt for a step of the write is stored. */
  StoreKey receipt(String step) {
    return Receipts.STORED.key(hash("receipt", List.of(step)));
  }

  String hashOf(List<String> request) {
    return hash("request", request);
  }

  /** 32 bytes that a repeat can derive again from a stored seed, and nobody can without the key. */
  public byte[] secretFrom(String seed) {
    return digest("secret", List.of(seed));
  }

  private String hash(String purpose, List<String> parts) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(Arrays.copyOf(digest(purpose, parts), HASH_BYTES));
  }

  private byte[] digest(String purpose, List<String> parts) {
    MessageDigest digest = sha256();
    Stream.concat(Stream.of(purpose, tenant.value(), caller.id(), key.value()), parts.stream())
        .map(part -> part.getBytes(UTF_8))
        .forEach(
            bytes -> {
              digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
              digest.update(bytes);
            });
    return digest.digest();
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
