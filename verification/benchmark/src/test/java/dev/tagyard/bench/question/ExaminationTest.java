package dev.tagyard.bench.question;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.bench.data.Filter;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ExaminationTest {
  private static final Question QUESTION = Question.firstPage(Filter.A_AND_B);

  private final List<List<String>> expected = new Examination(new Listing(1), QUESTION).answers();

  @Test
  void timesOneReadAfterEachWriteAndLeavesTheDataAsItWas() {
    var subject = new Listing(1);
    var examination = new Examination(subject, QUESTION);

    examination.warmUp(expected, 3);
    examination.measure(expected);

    assertThat(examination.timings().count()).isEqualTo(Churn.STEPS);
    assertThat(subject.ids).isEmpty();
  }

  @Test
  void catchesASubjectThatCachesItsAnswers() {
    var examination = new Examination(new Listing(2), QUESTION);

    assertThatThrownBy(() -> examination.measure(expected))
        .hasMessageContaining("first page of A AND B: expected");
  }

  /** Lists its entities, and gives each list to so many reads. */
  private static final class Listing implements Subject {
    final Set<Integer> ids = new TreeSet<>();
    private final int readsPerList;
    private int reads;
    private List<String> list = List.of();

    Listing(int readsPerList) {
      this.readsPerList = readsPerList;
    }

    @Override
    public Supplier<List<String>> prepare(Question question) {
      return () -> {
        if (reads++ % readsPerList == 0) {
          list = ids.stream().map(String::valueOf).toList();
        }
        return list;
      };
    }

    @Override
    public void add(int entityId, List<Integer> tags) {
      ids.add(entityId);
    }

    @Override
    public void delete(int entityId) {
      ids.remove(entityId);
    }
  }
}
