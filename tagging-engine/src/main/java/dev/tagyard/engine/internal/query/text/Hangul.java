package dev.tagyard.engine.internal.query.text;

import java.text.Normalizer;
import java.util.List;

/**
 * Spells Korean as it is typed, key by key. While a syllable is half typed, its last consonant may
 * yet start the next one, and its vowel or its ending may yet gain a second part.
 */
final class Hangul {
  private static final int FIRST_INITIAL = 0x1100;
  private static final int FIRST_VOWEL = 0x1161;
  private static final int FIRST_FINAL = 0x11A8;

  /** In Unicode's order. */
  private static final List<String> VOWELS =
      letters("ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ");

  private static final List<String> FINALS =
      letters("ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ");

  private Hangul() {}

  /**
   * Takes a code point of decomposed text. One that is not a Korean vowel or ending is returned as
   * it is.
   */
  static String keystrokes(int c) {
    if (isVowel(c)) {
      return VOWELS.get(c - FIRST_VOWEL);
    }
    return c >= FIRST_FINAL && c < FIRST_FINAL + FINALS.size()
        ? FINALS.get(c - FIRST_FINAL)
        : Character.toString(c);
  }

  static boolean startsSyllable(int[] keys, int index) {
    return keys[index] >= FIRST_INITIAL
        && keys[index] < FIRST_VOWEL
        && index + 1 < keys.length
        && isVowel(keys[index + 1]);
  }

  private static boolean isVowel(int c) {
    return c >= FIRST_VOWEL && c < FIRST_VOWEL + VOWELS.size();
  }

  private static List<String> letters(String spaced) {
    return List.of(Normalizer.normalize(spaced, Normalizer.Form.NFKD).split(" ", -1));
  }
}
