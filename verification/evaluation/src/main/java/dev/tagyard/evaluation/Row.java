package dev.tagyard.evaluation;

import dev.tagyard.contract.engine.FeedContract;
import dev.tagyard.contract.engine.GrowthContract;
import dev.tagyard.contract.engine.IndexContract;
import dev.tagyard.contract.engine.QuestionContract;
import dev.tagyard.contract.engine.SchedulerContract;
import dev.tagyard.contract.engine.StoreFaultContract;
import dev.tagyard.contract.engine.WriterContract;
import dev.tagyard.contract.port.CommitContract;
import dev.tagyard.contract.port.CountContract;
import dev.tagyard.contract.port.DueHintContract;
import dev.tagyard.contract.port.EntityRecordContract;
import dev.tagyard.contract.port.LogContract;
import dev.tagyard.contract.port.RaceContract;
import dev.tagyard.contract.port.ScanContract;
import dev.tagyard.contract.port.TagRecordContract;
import dev.tagyard.contract.port.TaggingRecordContract;
import dev.tagyard.contract.suite.Verdict;
import java.util.List;
import java.util.stream.Stream;

/** The operations that a report compares, each with the contracts that bear on it most. */
enum Row {
  CREATE_TAG("Create a tag", TagRecordContract.class, WriterContract.class),
  APPLY(
      "Apply",
      CommitContract.class,
      RaceContract.class,
      WriterContract.class,
      StoreFaultContract.class),
  REMOVE("Remove", TaggingRecordContract.class, CountContract.class),
  TAGS_OF_ENTITY("Tags of an entity", EntityRecordContract.class, GrowthContract.class),
  BY_ONE_TAG("Entities by one tag", ScanContract.class, GrowthContract.class),
  BY_SEVERAL_TAGS("Entities by several tags", ScanContract.class, QuestionContract.class),
  BY_SEVERAL_TAGS_INDEXED("The same, from the index", IndexContract.class),
  TAGS_FOR_TYPE("Tags for an entity type", TagRecordContract.class, QuestionContract.class),
  BY_START("Taggings by start", ScanContract.class, QuestionContract.class),
  BY_END("Taggings by end", ScanContract.class, QuestionContract.class),
  EXPIRIES("A burst of expiries", DueHintContract.class, SchedulerContract.class),
  EVENT_DELAY("An event to another node", LogContract.class, FeedContract.class);

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
  private final List<String> contracts;

  Row(String title, Class<?>... contracts) {
    this.title = title;
    this.contracts = Stream.of(contracts).map(Class::getSimpleName).toList();
  }

  String title() {
    return title;
  }

  boolean isCoveredBy(Verdict verdict) {
    return contracts.contains(verdict.contract());
  }
}
