package dev.tagyard.app.demo;

import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.tagging.Cause;
import java.time.Duration;
import java.time.Period;
import java.util.List;

/** The dealership's tags, policy and rules. */
final class DemoCatalog {
  static final List<TagEdit> SYSTEM_TAGS =
      List.of(
          tag("VIP", "#8250df", "Gets a call from the manager", "customer"),
          tag("Do Not Call", "#24292f", "Has asked for e-mail only", "customer"));

  static final List<TagEdit> TAGS =
      List.of(
          tag("Lead", "#ffd8b5", "Might buy", "customer", "deal"),
          tag("Hot Lead", "#d73a4a", "Ready to buy this month", "customer", "deal")
              .parent("lead")
              .group("temperature"),
          tag("Warm Lead", "#f0883e", "Interested, with no date in mind", "customer", "deal")
              .parent("lead")
              .group("temperature"),
          tag("Cold Lead", "#a5d6ff", "Has not answered for a while", "customer", "deal")
              .parent("lead")
              .group("temperature"),
          tag("In Showroom", "#7ee0c3", "Is in the building now", "customer")
              .activeFor(Span.parse("PT45S")),
          tag("Big Deal", "#0e7a3d", "Worth 50,000 or more", "deal"),
          tag("Financing", "#0969da", "Pays through a loan or a lease", "deal"),
          tag("Trade-in", "#c5b3f6", "Part of the price is the old car", "deal"),
          tag("Tradein", "#d0d7de", "A second spelling: merge it under Look-alikes", "deal"),
          tag("Follow Up", "#f9a8d4", "Is owed a call", "customer", "deal"),
          tag("In Stock", "#2da44e", "On the lot and for sale", "vehicle"),
          tag("Sold", "#57606a", "Waiting for its new owner", "vehicle"),
          tag("Test Drive", "#f2cc60", "Out on the road", "vehicle"),
          tag("Flash Sale", "#cf2f8a", "Reduced for a short time", "vehicle"),
          tag("Electric", "#1fb6cc", "Runs on a battery alone", "vehicle"),
          tag("Low Mileage", "#d4e88b", "Under 20,000 on the clock", "vehicle"),
          tag("Body", "#8fb4e8", "The shape of a vehicle", "vehicle"),
          tag("Car", "#a7c4ed", "Built for people", "vehicle").parent("body"),
          tag("SUV", "#bfd4f2", "Tall, with room for luggage", "vehicle")
              .parent("car")
              .group("body"),
          tag("Sedan", "#bfd4f2", "Four doors and a boot", "vehicle").parent("car").group("body"),
          tag("Pickup", "#bfd4f2", "Has an open bed", "vehicle").parent("body").group("body"),
          tag("Call Now", "#b60205", "A segment: hot leads who may be called", "customer"),
          tag("Lot:North", "#e6dfd3", "Parked at the north lot", "vehicle"),
          tag("Lot:South", "#e6dfd3", "Parked at the south lot", "vehicle"),
          tag("Priority:1", "#fff1b8", "Can wait", "deal"),
          tag("Priority:2", "#ffe066", "This week", "deal"),
          tag("Priority:3", "#f5b800", "Today", "deal"));

  static final TenantPolicy POLICY = TenantPolicy.DEFAULT.singleValued("lot", "priority");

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
          Rule.segment("call-now", "hot-lead AND NOT do-not-call", Action.apply("call-now"))
              .entityTypes(EntityTypes.of("customer")),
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
