package dev.tagyard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Words;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The Lua scripts. Each is the resource of its name, which says what it takes. */
enum Script {
  COMMIT,
  SWAP_CLAIM,
  TAGS_NAMED,
  LIST_DOCUMENTS,
  SWAP_DOCUMENT,
  MARK_DUE,
  LIST_DUE,
  POSTPONE_DUE,
  READ_LOG,
  TRIM_LOG,
  PURGE,
  ADD_PERMIT,
  REVOKE_PERMITS,
  LIST_TENANT,
  UNLIST_TENANT,
  RAISE_FORMAT;

  private final String text;
  private final String digest;

  Script() {
    try (InputStream resource =
        requireNonNull(Script.class.getResourceAsStream(Words.of(this) + ".lua"))) {
      // A checkout with Windows line ends would spoil the first line's flags.
      text = new String(resource.readAllBytes(), UTF_8).replace("\r", "");
      digest =
          HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException("cannot load the script " + name(), e);
    }
  }

  Request byDigest(List<String> keys, List<String> arguments) {
    return with(Request.cmd(Command.EVALSHA).arg(digest), keys, arguments);
  }

  Request byText(List<String> keys, List<String> arguments) {
    return with(Request.cmd(Command.EVAL).arg(text), keys, arguments);
  }

  private static Request with(Request request, List<String> keys, List<String> arguments) {
    request.arg(keys.size());
    keys.forEach(request::arg);
    arguments.forEach(request::arg);
    return request;
  }
}
