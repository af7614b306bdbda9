package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.ENTITY;
import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.TenantApi;
import dev.tagyard.api.json.JsonWriter;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.api.rest.AnswerJson;
import dev.tagyard.api.rest.QuestionParameters;
import dev.tagyard.api.rest.SearchItem;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import java.util.List;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;

/** Searches and the other questions about entities, taggers, tags and taggings. */
public final class QuestionRoutes implements Routes {
  private final Namespaces namespaces;

  @Inject
  QuestionRoutes(Namespaces namespaces) {
    this.namespaces = namespaces;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        get(TENANT + "/entities", QuestionParameters.ENTITIES)
            .to(
                call ->
                    entities(
                        call,
                        namespaces.tenant(call),
                        QuestionParameters.readEntities(call.query()))),
        Route.post(TENANT + "/search", Role.READER).to(this::search),
        get(TENANT + "/facets", QuestionParameters.FACETS).to(this::facets),
        get(TENANT + "/taggers", QuestionParameters.TAGGERS).to(this::taggers),
        Route.get(TENANT + "/tag-duplicates", Role.READER).paged().to(this::lookAlikes),
        get(ENTITY + "/similar", QuestionParameters.SIMILAR).to(this::similar),
        get(TENANT + "/compare", QuestionParameters.COMPARE).to(this::compare),
        get(TENANT + "/taggings", QuestionParameters.TAGGINGS).to(this::taggings));
  }

  private static Route.Builder get(String path, List<String> parameters) {
    return Route.get(path, Role.READER).query(parameters);
  }

  private CompletionStage<Reply> search(Call call) {
    TenantApi tenant = namespaces.tenant(call);
    return call.body(QuestionParameters::readSearchBody)
        .thenCompose(request -> entities(call, tenant, request));
  }

  private static CompletionStage<Reply> entities(
      Call call, TenantApi tenant, QuestionParameters.EntitySearch request) {
    return SearchReplies.find(call, tenant, request)
        .thenApply(page -> JsonReply.page(page, SearchItem::write));
  }

  private CompletionStage<Reply> lookAlikes(Call call) {
    return reply(
        call,
        namespaces.tenant(call).lookAlikes(call.query().paging()),
        AnswerJson::writeLookAlikes);
  }

  private CompletionStage<Reply> facets(Call call) {
    FacetSearch search = QuestionParameters.readFacets(call.query());
    return reply(call, namespaces.tenant(call).facets(search), AnswerJson::writeFacet);
  }

  private CompletionStage<Reply> taggers(Call call) {
    TaggerSearch search = QuestionParameters.readTaggers(call.query());
    TenantApi tenant = namespaces.tenant(call);
    return QuestionParameters.ranksTaggers(call.query())
        ? reply(call, tenant.rankedTaggers(search), AnswerJson::writeRankedTagger)
        : reply(call, tenant.taggers(search), AnswerJson::writeId);
  }

  private CompletionStage<Reply> taggings(Call call) {
    TaggingSearch search = QuestionParameters.readTaggings(call.query());
    return reply(call, namespaces.tenant(call).taggings(search), TaggingJson::write);
  }

  private CompletionStage<Reply> similar(Call call) {
    Similar question = QuestionParameters.readSimilar(call.entity(), call.query());
    return namespaces
        .tenant(call)
        .similar(question)
        .thenApply(
            page -> JsonReply.items(page.items(), AnswerJson::writeSimilar).asOf(page.asOf()));
  }

  private CompletionStage<Reply> compare(Call call) {
    return namespaces
        .tenant(call)
        .compare(QuestionParameters.readCompare(call.query()))
        .thenApply(overlap -> JsonReply.of(overlap, AnswerJson::writeOverlap).asOf(overlap.asOf()));
  }

  private static <T> CompletionStage<Reply> reply(
      Call call, CompletionStage<Page<T>> answer, JsonWriter<T> item) {
    return answer.thenApply(page -> JsonReply.page(call.charge(page), item));
  }
}
