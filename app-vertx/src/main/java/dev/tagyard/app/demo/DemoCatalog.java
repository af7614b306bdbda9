package dev.tagyard.app.demo;

import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.tagging.Cause;
import java.time.Duration;
import java.time.Period;
import java.util.List;

/** The dealership's tags and rules. */
final class DemoCatalog {
  static final List<TagEdit> SYSTEM_TAGS =
      List.of(
          tag("VIP", "#8250df", "Gets a call from the manager", "customer"),
          tag("Do Not Call", "#24292f", "Has asked for e-mail only", "customer"));

  static final List<TagEdit> TAGS =
      List.of(
          tag("Hot Lead", "#d73a4a", "Ready to buy this month", "customer", "deal")
              .group("temperature"),
          tag("Warm Lead", "#f0883e", "Interested, with no date in mind", "customer", "deal")
              .group("temperature"),
          tag("Cold Lead", "#a5d6ff", "Has not answered for a while", "customer", "deal")
              .group("temperature"),
          tag("In Showroom", "#7ee0c3", "Is in the building now", "customer")
              .activeFor(Span.parse("PT45S")),
          tag("Big Deal", "#0e7a3d", "Worth 50,000 or more", "deal"),
          tag("Financing", "#0969da", "Pays through a loan or a lease", "deal"),
          tag("Trade-in", "#c5b3f6", "Part of the price is the old car", "deal"),
          tag("Tradein", "#d0d7de", "A second spelling: merge it into Trade-in", "deal"),
          tag("Follow Up", "#f9a8d4", "Is owed a call", "customer", "deal"),
          tag("In Stock", "#2da44e", "On the lot and for sale", "vehicle"),
          tag("Sold", "#57606a", "Waiting for its new owner", "vehicle"),
          tag("Test Drive", "#f2cc60", "Out on the road", "vehicle"),
          tag("Flash Sale", "#cf2f8a", "Reduced for a short time", "vehicle"),
          tag("Electric", "#1fb6cc", "Runs on a battery alone", "vehicle"),
          tag("Low Mileage", "#d4e88b", "Under 20,000 on the clock", "vehicle"),
          tag("SUV", "#bfd4f2", "Tall, with room for luggage", "vehicle").group("body"),
          tag("Sedan", "#bfd4f2", "Four doors and a boot", "vehicle").group("body"),
          tag("Pickup", "#bfd4f2", "Has an open bed", "vehicle").group("body"));

  static final List<Rule<String>> RULES =
      List.of(
          Rule.when(
                  "big-deals",
                  "state.amount >= 50000 && state.stage != 'lost'",
                  Action.apply("big-deal"))
              .entityTypes(EntityTypes.of("deal")),
          Rule.when(
                  "chase-quotes",
                  "state.stage == 'quoted'",
                  Action.apply("follow-up").activateAfter(Period.ofDays(3)))
              .entityTypes(EntityTypes.of("deal")),
          Rule.when("low-mileage", "state.mileage < 20000", Action.apply("low-mileage"))
              .entityTypes(EntityTypes.of("vehicle")),
          Rule.on(
              "cool-down",
              Trigger.lost("hot-lead", Cause.SCHEDULE),
              Action.apply("warm-lead").activeFor(Period.ofDays(30))),
          Rule.on(
              "call-after-visit",
              Trigger.lost("in-showroom"),
              Action.apply("follow-up").activeFor(Duration.ofMinutes(5))),
          Rule.on("sold-out", Trigger.gained("sold"), Action.remove("in-stock")));

  private DemoCatalog() {}

  private static TagEdit tag(String label, String color, String description, String... types) {
    return TagEdit.labelled(label)
        .color(color)
        .description(description)
        .entityTypes(EntityTypes.of(types));
  }
}
