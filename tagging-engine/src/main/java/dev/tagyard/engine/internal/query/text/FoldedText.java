package dev.tagyard.engine.internal.query.text;

import com.anyascii.AnyAscii;
import dev.tagyard.domain.catalog.TagName;
import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A text without its case, accents, width, spaces and punctuation, and with the places where its
 * words start. Punctuation that changes a meaning stays: {@code c++}, {@code c#}, {@code 1.5},
 * {@code -5}.
 */
public final class FoldedText {
  /**
   * Accents of alphabets, and the optional vowel marks of Hebrew and Arabic. Other scripts' marks
   * are letters.
   */
  private static final Pattern ACCENTS =
      Pattern.compile(
          "(?!(?<=и)\\u0306)[\\u0300-\\u036F\\u1AB0-\\u1AFF\\u1DC0-\\u1DFF\\u0591-\\u05C7\\u064B-\\u065F\\u0670&&\\p{M}]|\\p{Cf}");

  /** As in {@code a-}, {@code blood:ab-}, {@code bbb-} and {@code 1945-}. */
  private static final Pattern GRADE_OR_OPEN_RANGE =
      Pattern.compile("(?:^|[:/])(?:\\p{L}{1,2}|(\\p{L})\\1\\1|\\d+)-$");

  private static final String APOSTROPHES = "'`´‘’ʻʼ′";

  /** Any other punctuation between digits is read as a hyphen. */
  private static final String SIGNS = "+#.,";

  private static final String SEPARATING_SYMBOLS = "+|~^";
  private static final Set<UnicodeScript> WITHOUT_SPACES =
      EnumSet.of(
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.THAI,
          UnicodeScript.LAO,
          UnicodeScript.KHMER,
          UnicodeScript.MYANMAR,
          UnicodeScript.TIBETAN);

  private final int[] letters;
  private final BitSet starts;

  private FoldedText(int[] letters, BitSet starts) {
    this.letters = letters;
    this.starts = starts;
  }

  /** A text of nothing but punctuation keeps it. */
  public static FoldedText of(String text) {
    int[] plain = plain(text).codePoints().toArray();
    int[] letters = new int[plain.length];
    var starts = new BitSet();
    int length = 0;
    boolean atStart = true;
    for (int i = 0; i < plain.length; i++) {
      int c = plain[i];
      if (isLetter(c) || isSymbol(c) || changesMeaning(plain, i)) {
        boolean standsAlone =
            isSymbol(c) || (c >= 0x80 && WITHOUT_SPACES.contains(UnicodeScript.of(c)));
        starts.set(length, atStart || standsAlone || Hangul.startsSyllable(plain, i));
        letters[length++] = isLetter(c) || isSymbol(c) || SIGNS.indexOf(c) >= 0 ? c : '-';
        atStart = standsAlone || !isLetter(c);
      } else if (APOSTROPHES.indexOf(c) < 0 || i == 1) {
        atStart = true; // After one letter, an apostrophe ends a word, as in "l'amour".
      }
    }
    starts.set(0);
    return new FoldedText(length == 0 ? plain : Arrays.copyOf(letters, length), starts);
  }

  public int length() {
    return letters.length;
  }

  /** The code point at an index, or 0 past the end. */
  public int at(int index) {
    return index < letters.length ? letters[index] : 0;
  }

  /** The first index from this one on where a word starts, or -1. */
  public int nextStart(int index) {
    return starts.nextSetBit(index);
  }

  /** The same for names that look alike. */
  public static String lookAlikeKey(String name) {
    int[] letters = of(name).letters;
    String key = new String(letters, 0, letters.length);
    return name.endsWith("-") && GRADE_OR_OPEN_RANGE.matcher(name).find() ? key + "-" : key;
  }

  /** As a name, with no accents, and decomposed. */
  private static String plain(String text) {
    if (text.chars().allMatch(c -> c < 0x80)) {
      return text.strip().toLowerCase(Locale.ROOT).replace(' ', '-');
    }
    String name = TagName.normalize(text.replace('´', '\''));
    var plain = new StringBuilder();
    ACCENTS
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFD))
        .replaceAll("")
        .codePoints()
        .forEach(
            c ->
                plain.append(
                    UnicodeScript.of(c) == UnicodeScript.LATIN
                        ? AnyAscii.transliterate(c).toLowerCase(Locale.ROOT)
                        : Hangul.keystrokes(c)));
    return plain.toString();
  }

  private static boolean isLetter(int c) {
    int type = Character.getType(c);
    return (Character.isLetterOrDigit(c) && APOSTROPHES.indexOf(c) < 0)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  private static boolean isSymbol(int c) {
    int type = Character.getType(c);
    return c == '%'
        || ((type == Character.OTHER_SYMBOL
                || type == Character.CURRENCY_SYMBOL
                || type == Character.MATH_SYMBOL)
            && SEPARATING_SYMBOLS.indexOf(c) < 0);
  }

  private static boolean changesMeaning(int[] text, int index) {
    int c = text[index];
    int before = index > 0 ? text[index - 1] : 0;
    int after = index + 1 < text.length ? text[index + 1] : 0;
    if (c == '+' || c == '#') {
      return (c == '+' && before == '+')
          || (isLetter(before) && (!isLetter(after) || Character.isDigit(after)));
    }
    boolean signsNumber = (c == '-' || c == '.') && (before == 0 || before == ':');
    return Character.isDigit(after) && (Character.isDigit(before) || signsNumber);
  }
}
