package dev.tagyard.app.console;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.app.http.Assets;
import io.vertx.core.buffer.Buffer;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's files, each read from the class path when it is first asked for. */
final class ConsoleFiles {
  /**
   * One file.
   *
   * @param etag changes with the content, so that a browser never mixes two releases' modules
   */
  record File(String mediaType, Buffer content, String etag) {}

  private static final String OWN = "/dev/tagyard/console/";
  private static final String PREACT =
      "/META-INF/resources/_static/htm/3.1.1/preact/standalone.module.js";
  private static final int MAX_CACHED = 256;

  /** Matches only the kinds of file that a browser loads, and no path out of the folder. */
  private static final Pattern NAME = Pattern.compile("(?:[a-z]+/)?[a-z-]+\\.(html|js|css|svg)");

  private static final Map<String, String> MEDIA_TYPES =
      Map.of(
          "html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  private final AsyncLoadingCache<String, Optional<File>> files =
      Caffeine.newBuilder().maximumSize(MAX_CACHED).buildAsync(ConsoleFiles::read);

  CompletionStage<Optional<File>> find(String name) {
    return files.get(name);
  }

  private static Optional<File> read(String name) {
    Matcher parts = NAME.matcher(name);
    String resource = name.equals("preact.js") ? PREACT : OWN + name;
    if (!parts.matches() || ConsoleFiles.class.getResource(resource) == null) {
      return Optional.empty();
    }
    byte[] content = Assets.read(resource);
    return Optional.of(
        new File(
            MEDIA_TYPES.get(parts.group(1)) + "; charset=utf-8",
            Buffer.buffer(content),
            "\"" + UUID.nameUUIDFromBytes(content) + "\""));
  }
}
