package com.example.sales;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.event.Subscription;
import java.time.Period;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A service's own words for what it keeps in Tagyard. */
public final class Leads {
  private final Tenant tenant;

  public Leads(Tenant tenant) {
    this.tenant = tenant;
  }

  /** Makes a deal hot for a week from now. */
  public CompletableFuture<Entity> markHot(String deal, String user) {
    var hotLead = Apply.tags("Hot Lead").by(user).activeFor(Period.ofDays(7));
    return tenant.as(user).apply(EntityRef.of("deal", deal), hotLead);
  }

  /** A page of the deals to call: the first, if the cursor is null. */
  public CompletableFuture<Page<EntityRef>> toCall(@Nullable String cursor) {
    return tenant.entities(Search.where("hot-lead AND NOT lost").ofType("deal").after(cursor));
  }

  /** Reports each entity that stops being hot from now on. */
  public CompletableFuture<Subscription> onCooled(Consumer<EntityRef> listener) {
    var cooled = EventQuery.from(Position.HEAD).tag("hot-lead").effect(Effect.LOST);
    return tenant.subscribe(cooled, event -> event.entity().ifPresent(listener));
  }

  /** Marks a deal, and gives what to tell the user. */
  public String markHotAndReport(String deal, String user) {
    try {
      return "Tagged: " + markHot(deal, user).join().tagNames();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Refusal refusal) {
        return refusal.code().isTransient() ? "Try again shortly" : refusal.detail();
      }
      throw e;
    }
  }
}
