package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Search;
import dev.tagyard.engine.Tenant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Finds entities by their tags. */
public final class SearchRoutes implements Routes {
  private static final Route.Draft LIST =
      Terms.declare(Route.get(TENANT + "/entities", Role.READER))
          .query("everyTagger", "order", "count", "expand");
  private static final String[] FIELDS = LIST.query("among").parameters().toArray(String[]::new);

  private enum Expansion {
    TAGS
  }

  private record Request(Search search, Optional<Expansion> expansion) {}

  private final Owners owners;

  @Inject
  SearchRoutes(Owners owners) {
    this.owners = owners;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        LIST.to(this::list), Route.post(TENANT + "/search", Role.READER).to(this::search));
  }

  private CompletionStage<Reply> list(Call call) {
    return answer(call, owners.tenant(call), request(new Terms.InQuery(call.query()), null));
  }

  private CompletionStage<Reply> search(Call call) {
    Tenant tenant = owners.tenant(call);
    return call.body(SearchRoutes::requestIn).thenCompose(request -> answer(call, tenant, request));
  }

  private static Request requestIn(Fields body) {
    return request(
        new Terms.InBody(body.only(FIELDS)), body.field("among", EntityJson.REFS).value());
  }

  private static Request request(Terms terms, @Nullable List<EntityRef> among) {
    return new Request(
        new Search(
            terms.criteria(),
            terms.scope(),
            terms.flag("everyTagger"),
            among,
            terms.order(),
            terms.flag("count"),
            terms.paging()),
        terms.text("expand").map(word -> Words.parse(Expansion.class, "expand", word)));
  }

  private static CompletionStage<Reply> answer(Call call, Tenant tenant, Request request) {
    return request.expansion().isEmpty()
        ? tenant
            .entities(request.search())
            .thenApply(page -> JsonReply.page(call.keep(page), TaggingJson::writeEntity))
        : tenant
            .expandedEntities(request.search())
            .thenApply(page -> JsonReply.page(call.keep(page), EntityJson::writeExpanded));
  }
}
