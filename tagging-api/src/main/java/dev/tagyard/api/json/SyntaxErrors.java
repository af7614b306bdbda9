package dev.tagyard.api.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import java.util.regex.Pattern;

/** Explains a JSON syntax error without the parser's jargon. */
final class SyntaxErrors {
  private static final Pattern ADVICE_FOR_PROGRAMMERS =
      Pattern.compile(
          "(: enable | \\(for | \\(not recognized| \\(consider|`|\\[Source).*", Pattern.DOTALL);

  private SyntaxErrors() {}

  static Refusal trailingContent(String what, JsonParser parser) {
    return invalid(what, parser.currentTokenLocation(), "more follows the end of the object");
  }

  static Refusal explain(String what, JsonParser parser, Exception error) {
    if (error instanceof StreamConstraintsException) {
      return tooLarge(what, parser);
    }
    if (error instanceof JsonProcessingException syntax
        && !(error.getCause() instanceof NumberFormatException)) {
      String message = syntax.getOriginalMessage();
      return invalid(
          what,
          requireNonNullElse(syntax.getLocation(), parser.currentLocation()),
          message.startsWith("Unexpected end-of-input")
              ? "it ends too early"
              : ADVICE_FOR_PROGRAMMERS.matcher(message).replaceFirst(""));
    }
    return invalid(what, parser.currentTokenLocation(), "a number is out of range");
  }

  private static Refusal tooLarge(String what, JsonParser parser) {
    var limits = parser.streamReadConstraints();
    if (limits.hasMaxTokenCount() && parser.currentTokenCount() > limits.getMaxTokenCount()) {
      return Code.TOO_LARGE.refusal(
          "%s has over %d keys, values and brackets, the limit; split it",
          what, limits.getMaxTokenCount());
    }
    return parser.getParsingContext().getNestingDepth() > limits.getMaxNestingDepth()
        ? Code.TOO_LARGE.refusal(
            "%s nests deeper than the limit of %d levels; flatten it",
            what, limits.getMaxNestingDepth())
        : Code.TOO_LARGE.refusal(
            "%s has a value that is too long at %s; the limits are %d digits in a number, %d characters in a key and %d in a text",
            what,
            place(parser.currentLocation()),
            limits.getMaxNumberLength(),
            limits.getMaxNameLength(),
            limits.getMaxStringLength());
  }

  private static Refusal invalid(String what, JsonLocation location, String cause) {
    return Code.INVALID_REQUEST.refusal(
        "%s is not valid JSON at %s: %s", what, place(location), cause);
  }

  private static String place(JsonLocation location) {
    return "line " + location.getLineNr() + ", column " + location.getColumnNr();
  }
}
