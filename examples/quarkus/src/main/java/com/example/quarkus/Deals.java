package com.example.quarkus;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Deals and their tags. No call blocks, so they run on Quarkus's event loops. */
@Path("/deals")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class Deals {
  public record Deal(int amount, String stage) {}

  private final TenantApi acme;

  Deals(TagyardApi tagyard) {
    acme = tagyard.tenant("acme");
  }

  /** This also opens the store at start-up. Opening blocks, so no request may be the one to. */
  void saveRule(@Observes Startup event) {
    String big = "state.amount >= 50000 && !state.stage.startsWith('lost')";
    acme.rules().save(Rule.when("big", big, Action.apply("big-deal"))).join();
  }

  @PUT
  @Path("/{id}")
  public CompletionStage<Collection<String>> save(@PathParam("id") String id, Deal deal) {
    return acme.putState(EntityRef.of("deal", id), deal).thenApply(Entity::tagNames);
  }

  @PUT
  @Path("/{id}/tags/{tag}")
  public CompletionStage<Collection<String>> tag(
      @PathParam("id") String id, @PathParam("tag") String tag) {
    return acme.apply(EntityRef.of("deal", id), Apply.tags(tag)).thenApply(Entity::tagNames);
  }

  @GET
  public CompletionStage<List<String>> find(@QueryParam("q") String q) {
    return acme.entities(Search.where(q).ofType("deal"))
        .thenApply(page -> page.items().stream().map(EntityRef::id).toList());
  }

  @Provider
  public static class Refusals implements ExceptionMapper<Refusal> {
    @Override
    public Response toResponse(Refusal refusal) {
      return Response.status(refusal.code().isTransient() ? 503 : 400)
          .entity(List.of(refusal.detail()))
          .build();
    }
  }
}
