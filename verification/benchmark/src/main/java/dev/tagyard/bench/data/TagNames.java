package dev.tagyard.bench.data;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded names of one to three made-up words, what people might type to find them, and the right
 * answers.
 */
public final class TagNames {
  private static final int WORDS = 30_000;
  private static final String CONSONANTS = "bcdfghklmnprstvw";
  private static final String VOWELS = "aeiou";
  private static final int NO_MATCH = 4;

  private final Random random = new Random(1);
  private final List<String> names;

  /** Of each name: its letters from the start of each word on. */
  private final List<List<String>> tails;

  public TagNames(int count) {
    List<String> words = Stream.generate(this::word).distinct().limit(WORDS).toList();
    var popularity = new Zipf(WORDS);
    names =
        Stream.generate(
                () ->
                    Stream.generate(() -> words.get(popularity.draw(random)))
                        .limit(1 + random.nextInt(3))
                        .collect(Collectors.joining("-")))
            .distinct()
            .limit(count)
            .sorted()
            .toList();
    tails = names.stream().map(TagNames::tailsOf).toList();
  }

  /** In order. */
  public List<String> names() {
    return names;
  }

  /**
   * From 1 to 12 letters from the start of a word of some name. One in four long ones has a wrong
   * letter.
   */
  public String typed() {
    List<String> choices = tails.get(random.nextInt(names.size()));
    String tail = choices.get(random.nextInt(choices.size()));
    var typed =
        new StringBuilder(tail.substring(0, 1 + random.nextInt(Math.min(12, tail.length()))));
    if (typed.length() >= 4 && random.nextInt(4) == 0) {
      typed.setCharAt(random.nextInt(typed.length()), 'x');
    }
    return typed.toString();
  }

  /** The first matches, given that every tag is used once. */
  public List<String> matches(String typed, int limit) {
    int[] ranks = tails.stream().mapToInt(each -> rank(typed, each)).toArray();
    return IntStream.range(0, ranks.length)
        .filter(i -> ranks[i] < NO_MATCH)
        .boxed()
        .sorted(Comparator.comparing(i -> ranks[i]))
        .limit(limit)
        .map(names::get)
        .toList();
  }

  private static int rank(String typed, List<String> tails) {
    int best = NO_MATCH;
    for (int word = 0; word < tails.size(); word++) {
      String tail = tails.get(word);
      if (tail.startsWith(typed)) {
        best = Math.min(best, word > 0 ? 2 : tail.equals(typed) ? 0 : 1);
      } else if (typed.length() >= 4 && isOneTypo(typed, tail)) {
        best = Math.min(best, 3);
      }
    }
    return best;
  }

  private static boolean isOneTypo(String typed, String tail) {
    int at = 0;
    while (at < tail.length() && typed.charAt(at) == tail.charAt(at)) {
      at++;
    }
    int rest = typed.length() - at - 1;
    return typed.regionMatches(at + 1, tail, at + 1, rest)
        || typed.regionMatches(at + 1, tail, at, rest)
        || typed.regionMatches(at, tail, at + 1, rest + 1)
        || (typed.regionMatches(at, tail, at + 1, 1)
            && typed.regionMatches(at + 1, tail, at, 1)
            && typed.regionMatches(at + 2, tail, at + 2, rest - 1));
  }

  private static List<String> tailsOf(String name) {
    List<String> words = List.of(name.split("-", -1));
    return IntStream.range(0, words.size())
        .mapToObj(i -> String.join("", words.subList(i, words.size())))
        .toList();
  }

  private String word() {
    return IntStream.range(0, 3 + random.nextInt(6))
        .mapToObj(i -> i % 2 == 0 ? CONSONANTS : VOWELS)
        .map(letters -> String.valueOf(letters.charAt(random.nextInt(letters.length()))))
        .collect(Collectors.joining());
  }
}
