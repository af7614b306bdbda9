package dev.tagyard.contract.model;

import dev.tagyard.contract.model.reference.Model;
import dev.tagyard.domain.catalog.TagKind;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * An endless series of random steps. Each is chosen with an eye on what the model holds by then.
 */
final class History {
  private final RandomValues choices;
  private final WriteSteps writes;
  private final CatalogSteps catalog;
  private final List<Supplier<Step>> deck = new ArrayList<>();

  History(long seed, Model model) {
    this.choices = new RandomValues(seed, model);
    this.writes = new WriteSteps(choices);
    this.catalog = new CatalogSteps(choices);
    var rules = new RuleSteps(choices);
    add(100, writes::write);
    add(24, writes::revisit);
    add(20, () -> writes.contest().orElseGet(catalog::group));
    add(12, writes::batch);
    add(8, writes::read);
    add(8, writes::conditionalWrite);
    add(26, this::tick);
    var questions = new QuestionSteps(choices);
    add(130, questions::any);
    add(16, new PastSteps(choices)::asOf);
    add(6, new PastSteps(choices)::history);
    add(8, () -> writes.bulk(questions.search()));
    add(6, () -> catalog.create(TagKind.CUSTOM));
    add(20, () -> catalog.update(TagKind.CUSTOM));
    add(5, () -> catalog.create(TagKind.SYSTEM));
    add(3, () -> catalog.update(TagKind.SYSTEM));
    add(14, catalog::move);
    add(3, catalog::mergeDownwards);
    add(3, catalog::singleValued);
    add(8, rules::saveSegment);
    add(4, rules::widenSegment);
    add(5, catalog::policy);
    add(3, catalog::delete);
    add(5, catalog::merge);
    add(3, catalog::mergeIntoSystemTag);
    add(2, catalog::removeTagger);
    add(18, rules::save);
    add(3, rules::delete);
    add(2, rules::changeSystemRule);
  }

  Step next() {
    if (choices.model().canUndo() && choices.oneIn(18)) {
      return catalog.undo();
    }
    boolean strict = !choices.model().lookups().policy().equals(catalog.openPolicy());
    return strict && choices.oneIn(15) ? catalog.policy() : choices.oneOf(deck).get();
  }

  /** Often stops a millisecond short of the hour, or goes on to it. */
  private Step tick() {
    Instant now = choices.model().now();
    Instant hour =
        now.truncatedTo(ChronoUnit.HOURS)
            .plus(choices.oneIn(2) ? Duration.ofHours(1) : choices.hours());
    Instant then = choices.oneIn(5) ? hour.minusMillis(1) : hour;
    return new Step(
        Step.Kind.CLOCK,
        "set the clock",
        List.of(then),
        target -> {
          target.clock().set(then);
          return Step.DONE;
        },
        Step.done(model -> model.advance(Duration.between(now, then))));
  }

  private void add(int weight, Supplier<Step> step) {
    deck.addAll(Collections.nCopies(weight, step));
  }
}
