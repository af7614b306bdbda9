package dev.tagyard.app.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.Tenant;
import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Generates a dealership's stock, customers and deals, and their activity. */
final class Dealership {
  private static final int VEHICLES = 120;
  private static final int CUSTOMERS = 80;
  private static final int DEALS = 60;
  private static final int SALES_STAFF = 4;
  private static final int CHANGES_IN_A_DAY = 8;

  private final Random random = new Random(1);
  private final Tenant tenant;

  Dealership(Tenant tenant) {
    this.tenant = tenant;
  }

  /** Writes the initial data. */
  CompletableFuture<Void> open() {
    List<CompletableFuture<Entity>> writes = new ArrayList<>();
    IntStream.range(0, VEHICLES).forEach(n -> writes.addAll(stock(vehicle(n))));
    IntStream.range(0, CUSTOMERS).forEach(n -> writes.addAll(register(customer(n))));
    IntStream.range(0, DEALS).forEach(n -> writes.addAll(negotiate(deal(n))));
    return CompletableFuture.allOf(writes.toArray(CompletableFuture[]::new));
  }

  /** Writes one day's business. */
  CompletableFuture<Void> trade() {
    List<CompletableFuture<Entity>> writes = new ArrayList<>();
    for (int i = 0; i < CHANGES_IN_A_DAY; i++) {
      EntityRef deal = deal(random.nextInt(DEALS));
      writes.add(apply(deal, lead(), seller()));
      writes.add(apply(deal, Apply.tags(priority()), "manager"));
      writes.add(apply(customer(random.nextInt(CUSTOMERS)), Apply.tags(temperature()), seller()));
    }
    writes.add(apply(vehicle(random.nextInt(VEHICLES)), Apply.tags("sold"), seller()));
    return CompletableFuture.allOf(writes.toArray(CompletableFuture[]::new));
  }

  /** Starts a bulk change, which a visitor can undo. */
  CompletableFuture<Job> reorganise() {
    return tenant
        .as("manager")
        .bulk(Bulk.apply(Search.where("electric AND in-stock"), Apply.tags("lot:north")));
  }

  /** Applies one random tag, which ends within about two minutes. */
  CompletableFuture<Entity> step() {
    EntityRef vehicle = vehicle(random.nextInt(VEHICLES));
    return switch (random.nextInt(4)) {
      case 0 -> apply(customer(random.nextInt(CUSTOMERS)), Apply.tags("in-showroom"), "reception");
      case 1 ->
          apply(
              deal(random.nextInt(DEALS)),
              Apply.tags("hot-lead").activeFor(seconds(30, 90)),
              seller());
      case 2 ->
          apply(
              vehicle,
              Apply.tags("test-drive").activateAfter(seconds(5, 30)).activeFor(seconds(20, 60)),
              seller());
      default ->
          apply(
              vehicle,
              Apply.tags("flash-sale").activateAfter(seconds(10, 45)).activeFor(seconds(30, 90)),
              "marketing");
    };
  }

  private List<CompletableFuture<Entity>> stock(EntityRef vehicle) {
    List<String> tags =
        new ArrayList<>(
            List.of(
                oneOf("suv", "suv", "sedan", "sedan", "pickup"),
                "in-stock",
                oneOf("lot:north", "lot:south")));
    if (oneIn(3)) {
      tags.add("electric");
    }
    ObjectNode state =
        Json.newObject()
            .put("year", random.nextInt(2018, 2027))
            .put("mileage", 100 * random.nextInt(800))
            .put("price", 500 * random.nextInt(30, 140));
    return List.of(describe(vehicle, state), apply(vehicle, Apply.tags(tags), "inventory"));
  }

  private List<CompletableFuture<Entity>> register(EntityRef customer) {
    List<String> tags = new ArrayList<>(List.of(temperature()));
    if (oneIn(4)) {
      tags.add(oneOf("vip", "do-not-call"));
    }
    ObjectNode state = Json.newObject().put("source", oneOf("website", "walk-in", "referral"));
    return List.of(describe(customer, state), apply(customer, Apply.tags(tags), seller()));
  }

  private List<CompletableFuture<Entity>> negotiate(EntityRef deal) {
    ObjectNode state =
        Json.newObject()
            .put("amount", 500 * random.nextInt(30, 160))
            .put("stage", oneOf("new", "quoted", "negotiating", "lost"));
    return List.of(
        describe(deal, state),
        apply(deal, lead(), seller()),
        apply(deal, Apply.tags(priority()), "manager"),
        apply(
            deal,
            Apply.tags(oneOf("financing", "financing", "trade-in", "trade-in", "tradein")),
            "finance"));
  }

  private CompletableFuture<Entity> apply(EntityRef entity, Apply tags, String tagger) {
    return tenant.as(tagger).apply(entity, tags.by(tagger));
  }

  private CompletableFuture<Entity> describe(EntityRef entity, ObjectNode state) {
    return tenant.putState(entity, JsonText.of(state.toString()));
  }

  private Apply lead() {
    return Apply.tags(oneOf("hot-lead", "hot-lead", "warm-lead"))
        .activeFor(Period.ofDays(random.nextInt(1, 15)));
  }

  private String temperature() {
    return oneOf("hot-lead", "warm-lead", "warm-lead", "cold-lead");
  }

  private String priority() {
    return "priority:" + random.nextInt(1, 4);
  }

  private String seller() {
    return "sales-" + (1 + random.nextInt(SALES_STAFF));
  }

  private Duration seconds(int min, int max) {
    return Duration.ofSeconds(random.nextInt(min, max + 1));
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static EntityRef vehicle(int number) {
    return EntityRef.of("vehicle", "V-" + (1001 + number));
  }

  private static EntityRef customer(int number) {
    return EntityRef.of("customer", "C-" + (2001 + number));
  }

  private static EntityRef deal(int number) {
    return EntityRef.of("deal", "D-" + (3001 + number));
  }
}
