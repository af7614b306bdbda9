package dev.tagyard.app.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reads YAML into a tree. A refusal names the line but never shows it: it may hold a password. */
final class Yaml {
  private static final YAMLMapper MAPPER =
      YAMLMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
          .disable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
          .build();

  /** Finds a no-break space where YAML needs an ordinary one, as in text copied from a web page. */
  private static final Pattern NO_BREAK_SPACE = Pattern.compile("[ -]*(\\w+:)?\\xA0");

  private Yaml() {}

  static ObjectNode read(Path file) {
    try {
      return parse(Files.readString(file));
    } catch (NoSuchFileException e) {
      throw Code.INVALID_REQUEST.refusal("there is no such file").causedBy(e);
    } catch (CharacterCodingException e) {
      throw Code.INVALID_REQUEST.refusal("the file is not UTF-8; save it as that").causedBy(e);
    } catch (IOException e) {
      throw Code.INVALID_REQUEST.refusal("the file cannot be read (%s)", e).causedBy(e);
    }
  }

  static ObjectNode parse(String text) {
    requireOrdinarySpaces(text.lines().toList());
    try (JsonParser parser = new Strict(MAPPER.getFactory().createParser(text))) {
      JsonNode keys = MAPPER.readTree(parser);
      if (keys == null) {
        return MAPPER.createObjectNode();
      }
      if (!(keys instanceof ObjectNode object)) {
        throw at(parser, "the file must hold keys, each as in 'port: 8080'");
      }
      if (parser.nextToken() != null) {
        throw at(parser, "a second document begins; remove the --- before it");
      }
      return object;
    } catch (JsonProcessingException e) {
      throw explain(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void requireOrdinarySpaces(List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      if (NO_BREAK_SPACE.matcher(lines.get(i)).lookingAt()) {
        throw at(i + 1, "a space is a no-break space (U+00A0); type the line's spaces again");
      }
    }
  }

  /** Drops the original exception, whose message shows the line. */
  private static Refusal explain(JsonProcessingException failure) {
    if (failure.getCause() instanceof MarkedYAMLException syntax) {
      return at(syntax.getProblemMark().getLine() + 1, syntax.getProblem());
    }
    JsonLocation location = failure.getLocation();
    return at(location == null ? 1 : location.getLineNr(), failure.getOriginalMessage());
  }

  private static Refusal at(JsonParser parser, String problem) {
    return at(parser.currentTokenLocation().getLineNr(), problem);
  }

  private static Refusal at(int line, String problem) {
    return Code.INVALID_REQUEST.refusal("line %d: %s", line, problem);
  }

  /** Rejects YAML that would otherwise be silently misread. */
  private static final class Strict extends JsonParserDelegate {
    private final YAMLParser yaml;

    Strict(YAMLParser yaml) {
      super(yaml);
      this.yaml = yaml;
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
      JsonToken token = yaml.nextToken();
      if (yaml.isCurrentAlias()) {
        throw at(yaml, "aliases are not read; write the value out, or put it in quotes");
      }
      if (token == JsonToken.VALUE_STRING
          && yaml.getText().isEmpty()
          && yaml.currentName() != null) {
        throw at(
            yaml,
            Text.quote(yaml.currentName())
                + " has no value; remove the key, or quote a value that starts with #");
      }
      return token;
    }
  }
}
