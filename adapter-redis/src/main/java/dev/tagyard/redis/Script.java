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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Lua scripts. Each is the resource of its name, which says what it takes. A line {@code --
 * include NAME} stands for the functions in {@code include/NAME.lua}.
 */
enum Script {
  COMMIT,
  SWAP_CLAIM,
  GET_VALUES,
  SWAP_VALUE,
  MARK_DUE,
  LIST_DUE,
  POSTPONE_DUE,
  READ_LOG,
  TRIM_LOG,
  SWAP_BLOCK,
  PURGE,
  ADD_PERMIT,
  REVOKE_PERMITS,
  LIST_TENANT,
  UNLIST_TENANT,
  RAISE_FORMAT,
  FENCE,
  MIGRATE;

  private final String text;
  private final String digest;

  Script() {
    text =
        Pattern.compile("(?m)^-- include (\\w+)$")
            .matcher(source(Words.of(this)))
            .replaceAll(line -> Matcher.quoteReplacement(source("include/" + line.group(1))));
    try {
      digest =
          HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String source(String name) {
    try (InputStream resource = requireNonNull(Script.class.getResourceAsStream(name + ".lua"))) {
      // A checkout with Windows line ends would spoil the first line's flags.
      return new String(resource.readAllBytes(), UTF_8).replace("\r", "");
    } catch (IOException e) {
      throw new IllegalStateException("cannot load the script " + name, e);
    }
  }

  Request byDigest(List<String> keys, List<?> arguments) {
    return with(Request.cmd(Command.EVALSHA).arg(digest), keys, arguments);
  }

  Request byText(List<String> keys, List<?> arguments) {
    return with(Request.cmd(Command.EVAL).arg(text), keys, arguments);
  }

  private static Request with(Request request, List<String> keys, List<?> arguments) {
    request.arg(keys.size());
    keys.forEach(request::arg);
    arguments.forEach(argument -> request.arg(Bytes.of(argument)));
    return request;
  }
}
