package dev.tagyard.app.http;

import static java.util.Objects.requireNonNull;

import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Files that are served from the class path. */
public final class Assets {
  /** A page may load nothing from another host, and may not be framed by one. */
  private static final String SAME_HOST_ONLY =
      "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'self'";

  private Assets() {}

  /** Starts to load a resource, off the event loop, and gives the reply that serves it. */
  public static CompletionStage<Reply> load(String resource, String mediaType) {
    return CompletableFuture.supplyAsync(
        () ->
            Reply.of(mediaType + "; charset=utf-8", Buffer.buffer(read(resource)))
                .header("Content-Security-Policy", SAME_HOST_ONLY)
                .header("X-Content-Type-Options", "nosniff"));
  }

  /** The bytes of a resource, named by its absolute path. Blocks. */
  public static byte[] read(String resource) {
    try (InputStream bytes = Assets.class.getResourceAsStream(resource)) {
      return requireNonNull(bytes, resource).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(resource, e);
    }
  }
}
