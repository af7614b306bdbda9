package com.example.alerts;

import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.Condition;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A saved search that says whether an article is of interest, with no store behind it. */
public record Alert(Condition condition, Schedule schedule) {
  /** Throws a refusal with the position of the fault if the query cannot be read. */
  public static Alert of(String query, Instant until) {
    return new Alert(Condition.parse(query), new Schedule(null, until, OnEnd.REMOVE));
  }

  public boolean matches(List<String> labels, Instant now) {
    Set<TagName> names = labels.stream().map(TagName::of).collect(Collectors.toSet());
    return schedule.statusAt(now) == Status.ACTIVE && condition.test(names::contains);
  }
}
