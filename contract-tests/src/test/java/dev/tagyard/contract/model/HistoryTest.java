package dev.tagyard.contract.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sizes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.model.reference.Listing;
import dev.tagyard.contract.model.reference.Model;
import dev.tagyard.contract.model.reference.ModelEvent;
import dev.tagyard.contract.model.reference.RareCase;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.tagging.Cause;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The histories that a real server is given, run on the model alone, reach the cases that matter.
 */
class HistoryTest {
  private static final Set<Object> REACHED = new HashSet<>();

  @BeforeAll
  static void runTheHistories() {
    for (int seed = 0; seed < Sizes.FULL.seeds(); seed++) {
      var tags = new AtomicInteger();
      var model =
          new Model(
              TestClock.START, name -> new TagId("tag_%026d".formatted(tags.incrementAndGet())));
      var history = new History(seed, model);
      for (int i = 0; i < Sizes.FULL.steps(); i++) {
        Step step = history.next();
        note(step, Step.outcome(() -> step.onModel().apply(model)));
      }
      for (ModelEvent event : model.takeEvents()) {
        REACHED.add(event.type());
        Optional.ofNullable(event.cause()).ifPresent(REACHED::add);
      }
      REACHED.addAll(model.rareCases());
    }
  }

  @Test
  void everyTypeOfEventAndEveryCauseButAnImport() {
    assertThat(REACHED)
        .containsAll(EnumSet.allOf(EventType.class))
        .containsAll(EnumSet.complementOf(EnumSet.of(Cause.IMPORT)));
  }

  @Test
  void everyRareCase() {
    assertThat(REACHED).containsAll(EnumSet.allOf(RareCase.class));
  }

  @Test
  void everyRefusalThatDependsOnWhatIsStored() {
    assertThat(REACHED)
        .contains(
            Code.FORBIDDEN,
            Code.NOT_FOUND,
            Code.NAME_TAKEN,
            Code.TAG_IN_USE,
            Code.PRECONDITION_FAILED,
            Code.UNKNOWN_TAG,
            Code.TAG_ARCHIVED,
            Code.CUSTOM_TAGS_DISABLED,
            Code.ENTITY_TYPE_NOT_ALLOWED,
            Code.INVALID_SCHEDULE,
            Code.GROUP_CONFLICT,
            Code.LIMIT_EXCEEDED,
            Code.INVALID_MERGE,
            Code.INVALID_RULE);
  }

  @Test
  void anAnswerOfSeveralItemsToEachQuestion() {
    assertThat(REACHED)
        .contains(
            "entities",
            "among",
            "expanded entities",
            "taggers",
            "facets",
            "similar",
            "taggings",
            "tags",
            "lookup");
  }

  @Test
  void aSuccessOfEachJobAndOfAConditionalWrite() {
    assertThat(REACHED)
        .contains(
            "delete tag",
            "merge tags",
            "remove tagger",
            "save rule",
            "delete rule",
            "save system rule",
            "write if unchanged since read");
  }

  private static void note(Step step, Object answer) {
    Object items = answer instanceof Listing<?> listing ? listing.items() : answer;
    if (answer instanceof Code) {
      REACHED.add(answer);
    } else if (!(items instanceof List<?> list) || list.size() > 1) {
      REACHED.add(step.name());
    }
  }
}
