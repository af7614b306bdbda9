package dev.tagyard.app.compatibility;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An interface as its users see it: subjects, such as a type, a route or a flag, each with what it
 * offers them and what it requires of them. A later one may offer more, and require less.
 */
final class Surface {
  private static final String REQUIRES = "requires ";
  private static final String INDENT = "  ";
  private static final Pattern BOUND = Pattern.compile("(requires (max|min)\\w+) (-?\\d+)");

  private final SortedMap<String, SortedSet<String>> subjects = new TreeMap<>();

  /** Reads what {@link #listing} gave. */
  static Surface parse(String listing) {
    var surface = new Surface();
    String subject = "";
    for (String line : listing.lines().toList()) {
      if (line.startsWith(INDENT)) {
        surface.offers(subject, line.strip());
      } else {
        subject = line;
        surface.has(subject);
      }
    }
    return surface;
  }

  void has(String subject) {
    subjects.putIfAbsent(subject, new TreeSet<>());
  }

  void offers(String subject, String what) {
    has(subject);
    subjects.get(subject).add(what);
  }

  void requires(String subject, String what) {
    offers(subject, REQUIRES + what);
  }

  /** What a user of the earlier surface would trip over in this one. */
  List<String> breaksOf(Surface earlier) {
    List<String> breaks = new ArrayList<>();
    earlier.subjects.forEach(
        (subject, before) -> {
          Set<String> now = subjects.get(subject);
          if (now == null) {
            breaks.add(subject + " is gone");
            return;
          }
          before.stream()
              .filter(fact -> !fact.startsWith(REQUIRES) && !now.contains(fact))
              .forEach(fact -> breaks.add(subject + " has lost: " + fact));
          now.stream()
              .filter(fact -> fact.startsWith(REQUIRES))
              .filter(fact -> before.stream().noneMatch(old -> implies(old, fact)))
              .forEach(fact -> breaks.add(subject + " now " + fact));
        });
    return breaks;
  }

  String listing() {
    var text = new StringBuilder();
    subjects.forEach(
        (subject, facts) -> {
          text.append(subject).append('\n');
          facts.forEach(fact -> text.append(INDENT).append(fact).append('\n'));
        });
    return text.toString();
  }

  /** Whether whoever met one requirement meets another: the same one, or a wider bound. */
  private static boolean implies(String met, String other) {
    Matcher was = BOUND.matcher(met);
    Matcher is = BOUND.matcher(other);
    if (!was.matches() || !is.matches() || !was.group(1).equals(is.group(1))) {
      return met.equals(other);
    }
    long rise = Long.parseLong(is.group(3)) - Long.parseLong(was.group(3));
    return is.group(2).equals("max") ? rise >= 0 : rise <= 0;
  }
}
