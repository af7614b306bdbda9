package dev.tagyard.engine.internal.write;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Words;
import java.time.Instant;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of a write that had an idempotency key. It holds nothing that a caller wrote, so
 * an erasure need not look here.
 *
 * @param request a hash of the request
 * @param ids the generated ids that its reply is made from
 */
record Receipt(String request, Instant expiresAt, List<String> ids, Items items) {
  /**
   * The progress of a batch.
   *
   * @param decided the positions of the items that have succeeded or been refused; never changed
   */
  record Items(BitSet decided, Map<Integer, Code> refusals) {
    static final Items NONE = new Items(new BitSet(), Map.of());

    Optional<Code> refusalOf(int item) {
      return Optional.ofNullable(refusals.get(item));
    }

    Items with(int item, @Nullable Code refusal) {
      var more = (BitSet) decided.clone();
      more.set(item);
      if (refusal == null) {
        return new Items(more, refusals);
      }
      Map<Integer, Code> refused = new HashMap<>(refusals);
      refused.put(item, refusal);
      return new Items(more, refused);
    }
  }

  boolean hasExpired(Instant now) {
    return !now.isBefore(expiresAt);
  }

  /** Fields are separated by spaces, and a list's members by commas. */
  String text() {
    return String.join(
        " ",
        request,
        Long.toString(expiresAt.toEpochMilli()),
        String.join(",", ids),
        Base64.getEncoder().encodeToString(items.decided().toByteArray()),
        items.refusals().entrySet().stream()
            .map(refusal -> refusal.getKey() + "=" + Words.of(refusal.getValue()))
            .collect(joining(",")));
  }

  static Receipt read(String text) {
    String[] fields = text.split(" ", -1);
    Map<Integer, Code> refusals = new HashMap<>();
    for (String refusal : members(fields[4])) {
      String[] sides = refusal.split("=", 2);
      refusals.put(Integer.valueOf(sides[0]), Words.parse(Code.class, "code", sides[1]));
    }
    return new Receipt(
        fields[0],
        Instant.ofEpochMilli(Long.parseLong(fields[1])),
        members(fields[2]),
        new Items(BitSet.valueOf(Base64.getDecoder().decode(fields[3])), refusals));
  }

  private static List<String> members(String list) {
    return Stream.of(list.split(",", -1)).filter(member -> !member.isEmpty()).toList();
  }
}
