package dev.tagyard.engine.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.domain.search.QueryText;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.engine.internal.background.JobIds;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.port.Bound;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and decodes the cursors of one list. A cursor is a position, with a checksum over that
 * position, the tenant and the filter. It works on any node and grants no access, so it needs no
 * secret.
 */
final class Cursors {
  private static final int CHECKSUM_BYTES = 12;
  private static final int MAX_LENGTH = 4_096;
  private static final String SEPARATOR = "\n";
  private static final String BEFORE = "<";
  private static final String AFTER = ">";

  /**
   * The valid form of one part of a position. It is checked because anyone can forge a checksum.
   */
  enum Form {
    TEXT("[^\\p{Cc}]{1,512}"),
    COUNT("\\d{1,18}"),
    JOB_ID(JobIds.REGEX),
    TAG(TagId.PREFIX + "[0-9A-HJKMNP-TV-Z]{26}"),
    TIME("\\d{15}");

    private final Pattern pattern;

    Form(String pattern) {
      this.pattern = Pattern.compile(pattern);
    }
  }

  private final TenantId tenant;
  private final List<Form> forms;
  private final Supplier<List<?>> filter;

  /**
   * Takes the list's name and filter as nested lists of values whose text is the same on any node.
   */
  Cursors(TenantId tenant, List<Form> forms, Supplier<List<?>> filter) {
    this.tenant = tenant;
    this.forms = forms;
    this.filter = filter;
  }

  /** Cursors of a list by count descending, then name and id. */
  static Cursors ranked(TenantId tenant, Supplier<List<?>> filter) {
    return new Cursors(tenant, List.of(Form.COUNT, Form.TEXT, Form.TEXT), filter);
  }

  static List<?> filterOf(Criteria criteria) {
    return List.of(
        filterOf(criteria.query()),
        Set.copyOf(criteria.all()),
        Set.copyOf(criteria.any()),
        Set.copyOf(criteria.none()),
        criteria.exact());
  }

  static List<?> filterOf(Scope scope) {
    return List.of(scope.types(), scope.taggers(), scope.entities());
  }

  private static List<?> filterOf(Condition condition) {
    if (condition instanceof Condition.And and) {
      return List.of("and", and.operands().stream().map(Cursors::filterOf).toList());
    }
    if (condition instanceof Condition.Or or) {
      return List.of("or", or.operands().stream().map(Cursors::filterOf).toList());
    }
    return condition instanceof Condition.Not not
        ? List.of("not", filterOf(not.operand()))
        : List.of("term", QueryText.of(condition));
  }

  /** Turns a slice into a page, whose cursor is the slice's next position. */
  <T> Page<T> page(Slice<T> slice, @Nullable Instant asOf) {
    Bound next = slice.next();
    return new Page<>(slice.items(), next == null ? null : at(next), slice.total(), asOf);
  }

  String at(Bound position) {
    String text =
        (position.inclusive() ? BEFORE : AFTER)
            + SEPARATOR
            + String.join(SEPARATOR, position.parts());
    byte[] body = text.getBytes(UTF_8);
    byte[] bytes =
        ByteBuffer.allocate(CHECKSUM_BYTES + body.length).put(checksum(body)).put(body).array();
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  /** Where the page starts; null for the first. */
  @Nullable Bound start(Paging paging) {
    String cursor = paging.cursor();
    if (cursor == null) {
      return null;
    }
    List<String> fields = List.of(bodyOf(cursor).split(SEPARATOR, -1));
    var position = new Bound(fields.subList(1, fields.size()), fields.get(0).equals(BEFORE));
    if (!hasForm(position.parts()) || !at(position).equals(cursor)) {
      throw invalid(cursor);
    }
    return position;
  }

  private static Refusal invalid(String cursor) {
    return Code.INVALID_CURSOR.refusal(
        "the cursor %s is not from this list with this filter; repeat the filter that gave it, or"
            + " start again without one",
        Text.quote(cursor));
  }

  private boolean hasForm(List<String> parts) {
    return parts.size() == forms.size()
        && IntStream.range(0, parts.size())
            .allMatch(
                i ->
                    forms.get(i).pattern.matcher(parts.get(i)).matches()
                        && Text.utf8Length(parts.get(i)) <= EntityRef.MAX_ID_BYTES);
  }

  private static String bodyOf(String cursor) {
    if (cursor.length() > MAX_LENGTH) {
      throw invalid(cursor);
    }
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(cursor);
      return new String(Arrays.copyOfRange(bytes, CHECKSUM_BYTES, bytes.length), UTF_8);
    } catch (IllegalArgumentException | ArrayIndexOutOfBoundsException e) {
      throw invalid(cursor).causedBy(e);
    }
  }

  private byte[] checksum(byte[] body) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(serialise(List.of(tenant, filter.get())).getBytes(UTF_8));
      return Arrays.copyOf(digest.digest(body), CHECKSUM_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  /** Serialises a filter. The delimiters are control characters, which no value can contain. */
  private static String serialise(Object value) {
    if (value instanceof Collection<?> values) {
      Stream<String> texts = values.stream().map(Cursors::serialise);
      return (values instanceof Set ? texts.sorted() : texts).collect(joining("", "\2", "\3"));
    }
    return value + SEPARATOR;
  }
}
