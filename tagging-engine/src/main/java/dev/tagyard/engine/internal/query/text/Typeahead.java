package dev.tagyard.engine.internal.query.text;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagName;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/** What someone has typed into a tag picker, and how well each tag matches it. */
public final class Typeahead {
  private static final int LETTERS_FOR_A_TYPO = 4;

  /** A count of entities is below 2 to this power. */
  private static final int COUNT_BITS = 48;

  /** From the worst to the best. */
  public enum Match {
    NONE(0),
    TYPO(1),
    WORD_START(2),
    NAME_START(3),
    EXACT(4);

    private final long rank;

    Match(long rank) {
      this.rank = rank;
    }

    /** Orders tags by their match, and then by how many entities have them. */
    public long score(long entities) {
      return rank << COUNT_BITS | entities;
    }
  }

  private final FoldedText typed;
  private final boolean forgivesTypo;

  public Typeahead(String text) {
    this.typed = FoldedText.of(text);
    this.forgivesTypo =
        Normalizer.normalize(text, Normalizer.Form.NFC)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .count()
            >= LETTERS_FOR_A_TYPO;
  }

  public FoldedText typed() {
    return typed;
  }

  public boolean forgivesTypo() {
    return forgivesTypo;
  }

  /**
   * The texts that a tag is found by: its names, and its label if that is not just a spelling of
   * one.
   */
  public static List<FoldedText> textsOf(Tag tag) {
    List<FoldedText> texts = new ArrayList<>();
    tag.names().forEach(name -> texts.add(FoldedText.of(name.value())));
    if (!tag.label().equals(tag.name().value())
        && !TagName.normalize(tag.label()).equals(tag.name().value())) {
      texts.add(FoldedText.of(tag.label()));
    }
    return texts;
  }

  public Match match(Tag tag) {
    Match best = Match.NONE;
    for (FoldedText text : textsOf(tag)) {
      for (int start = 0; start >= 0; start = text.nextStart(start + 1)) {
        Match match = matchAt(text, start);
        best = match.compareTo(best) > 0 ? match : best;
      }
    }
    return best;
  }

  private Match matchAt(FoldedText text, int start) {
    int same = 0;
    while (same < typed.length() && typed.at(same) == text.at(start + same)) {
      same++;
    }
    if (same == typed.length()) {
      return start > 0 ? Match.WORD_START : same == text.length() ? Match.EXACT : Match.NAME_START;
    }
    return forgivesTypo && isOneTypo(text, start + same, same) ? Match.TYPO : Match.NONE;
  }

  /**
   * Whether the first difference is a letter that was changed, added, dropped or swapped, and the
   * only one.
   */
  private boolean isOneTypo(FoldedText text, int inText, int inTyped) {
    return restMatches(text, inText + 1, inTyped + 1)
        || restMatches(text, inText, inTyped + 1)
        || restMatches(text, inText + 1, inTyped)
        || (typed.at(inTyped) == text.at(inText + 1)
            && typed.at(inTyped + 1) == text.at(inText)
            && restMatches(text, inText + 2, inTyped + 2));
  }

  private boolean restMatches(FoldedText text, int inText, int inTyped) {
    for (int i = 0; inTyped + i < typed.length(); i++) {
      if (typed.at(inTyped + i) != text.at(inText + i)) {
        return false;
      }
    }
    return true;
  }
}
