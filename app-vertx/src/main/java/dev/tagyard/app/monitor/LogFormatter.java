package dev.tagyard.app.monitor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.app.config.LogSettings;
import dev.tagyard.app.http.RequestTrace;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.regex.Pattern;

/**
 * Formats a log record as one line of text or JSON. Control characters are escaped or replaced, so
 * that a caller cannot forge a line.
 */
final class LogFormatter extends Formatter {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028\\u2029]");
  private static final Pattern PLAIN = Pattern.compile("[\\w./{}:@-]+");

  /** Structured fields, passed as a log record's only parameter. */
  record Details(Map<String, Object> fields) {}

  private final LogSettings.Format format;

  LogFormatter(LogSettings.Format format) {
    this.format = format;
  }

  @Override
  public String format(LogRecord record) {
    Map<String, Object> fields = new LinkedHashMap<>();
    RequestTrace.current()
        .ifPresent(
            request -> {
              fields.put("requestId", request.id());
              request.traceId().ifPresent(id -> fields.put("traceId", id));
            });
    if (record.getParameters() != null
        && record.getParameters().length == 1
        && record.getParameters()[0] instanceof Details details) {
      fields.putAll(details.fields());
    }
    String message = Passwords.mask(String.valueOf(formatMessage(record)));
    return switch (format) {
      case TEXT -> text(record, message, fields);
      case JSON -> json(record, message, fields);
    };
  }

  private static String text(LogRecord record, String message, Map<String, Object> fields) {
    var line =
        new StringBuilder(
            timeOf(record)
                + " "
                + levelOf(record)
                + " "
                + CONTROL.matcher(message).replaceAll(" "));
    fields.forEach(
        (name, value) -> line.append(' ').append(name).append('=').append(word(value.toString())));
    traceOf(record).stream()
        .flatMap(String::lines)
        .forEach(frame -> line.append("\n  ").append(CONTROL.matcher(frame).replaceAll(" ")));
    return line.toString();
  }

  private static String json(LogRecord record, String message, Map<String, Object> fields) {
    ObjectNode line =
        Json.newObject()
            .put("time", timeOf(record))
            .put("level", levelOf(record))
            .put("logger", record.getLoggerName())
            .put("message", message);
    fields.forEach(line::putPOJO);
    traceOf(record).ifPresent(trace -> line.put("error", trace));
    return line.toString();
  }

  private static String word(String value) {
    return PLAIN.matcher(value).matches() ? value : Json.write(json -> json.writeString(value));
  }

  private static String timeOf(LogRecord record) {
    return record.getInstant().truncatedTo(ChronoUnit.MILLIS).toString();
  }

  private static String levelOf(LogRecord record) {
    int level = record.getLevel().intValue();
    if (level >= Level.SEVERE.intValue()) {
      return "ERROR";
    }
    return level < Level.INFO.intValue() ? "DEBUG" : record.getLevel().getName();
  }

  private static Optional<String> traceOf(LogRecord record) {
    return Optional.ofNullable(record.getThrown())
        .map(
            failure -> {
              var trace = new StringWriter();
              failure.printStackTrace(new PrintWriter(trace));
              return Passwords.mask(trace.toString());
            });
  }
}
