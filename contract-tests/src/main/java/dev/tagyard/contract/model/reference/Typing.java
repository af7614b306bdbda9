package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagName;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Typeahead, for text of plain lower-case words. */
final class Typing {
  static final int NO_MATCH = 4;

  private Typing() {}

  /** 0 for an exact match, then the name's start, a word's start, and a typo. */
  static int rank(String typed, Tag tag) {
    String letters = typed.replace(" ", "");
    return Stream.concat(tag.names().stream(), Stream.of(TagName.of(tag.label())))
        .mapToInt(name -> rank(letters, List.of(name.value().split("[-:]", -1))))
        .min()
        .orElseThrow();
  }

  private static int rank(String typed, List<String> words) {
    List<String> tails =
        IntStream.range(0, words.size())
            .mapToObj(i -> String.join("", words.subList(i, words.size())))
            .toList();
    if (tails.get(0).startsWith(typed)) {
      return tails.get(0).equals(typed) ? 0 : 1;
    }
    if (tails.stream().anyMatch(tail -> tail.startsWith(typed))) {
      return 2;
    }
    return typed.length() >= 4
            && typos(typed)
                .anyMatch(typo -> tails.stream().anyMatch(tail -> tail.matches(typo + ".*")))
        ? 3
        : NO_MATCH;
  }

  /** Each as a regular expression. */
  private static Stream<String> typos(String typed) {
    return IntStream.range(0, typed.length())
        .boxed()
        .flatMap(
            i -> {
              String before = typed.substring(0, i);
              String after = typed.substring(i + 1);
              String swapped =
                  after.isEmpty()
                      ? typed
                      : before + after.charAt(0) + typed.charAt(i) + after.substring(1);
              return Stream.of(before + ".?" + after, before + "." + typed.substring(i), swapped);
            });
  }
}
