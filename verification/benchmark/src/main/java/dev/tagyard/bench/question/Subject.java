package dev.tagyard.bench.question;

import java.util.List;
import java.util.function.Supplier;

/** Something that holds the data and answers the questions: Tagyard, or an SQL schema. */
public interface Subject {
  /** Does once what a caller would do once, such as preparing a statement or reaching a cursor. */
  Supplier<List<String>> prepare(Question question);

  void add(int entityId, List<Integer> tags);

  void delete(int entityId);
}
