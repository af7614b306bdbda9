/** Tagyard's values and business rules. */
module dev.tagyard.domain {
  requires static transitive org.jspecify;

  exports dev.tagyard.domain;
  exports dev.tagyard.domain.catalog;
  exports dev.tagyard.domain.entity;
  exports dev.tagyard.domain.event;
  exports dev.tagyard.domain.job;
  exports dev.tagyard.domain.rule;
  exports dev.tagyard.domain.schedule;
  exports dev.tagyard.domain.search;
  exports dev.tagyard.domain.tagging;

  // Only for the engine. The export is not qualified, because the engine may be on the class path.
  exports dev.tagyard.domain.decision;
}
