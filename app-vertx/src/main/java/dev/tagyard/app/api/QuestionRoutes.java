package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.ENTITY;
import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Query;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import javax.inject.Inject;

/** The questions about taggers, tags and taggings. */
public final class QuestionRoutes implements Routes {
  private final Owners owners;

  @Inject
  QuestionRoutes(Owners owners) {
    this.owners = owners;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Terms.declare(Route.get(TENANT + "/facets", Role.READER))
            .query("everyTagger", "by", "prefix")
            .to(this::facets),
        Terms.declare(Route.get(TENANT + "/taggers", Role.READER))
            .query("everyEntity", "order", "count")
            .to(this::taggers),
        Route.get(ENTITY + "/similar", Role.READER).query("type", "limit").to(this::similar),
        Route.get(TENANT + "/compare", Role.READER)
            .query("entity", "tagger", "tag")
            .to(this::compare),
        Route.get(TENANT + "/taggings", Role.READER)
            .query(
                "by", "from", "to", "order", "count", "tag", "type", "entity", "tagger", "status")
            .paged()
            .to(this::taggings));
  }

  private CompletionStage<Reply> facets(Call call) {
    Query query = call.query();
    Terms terms = new Terms.InQuery(query);
    var unit = query.word("by", FacetSearch.Unit.class).orElse(FacetSearch.Unit.ENTITIES);
    var search =
        new FacetSearch(
                terms.criteria(),
                terms.scope(),
                terms.flag("everyTagger"),
                unit,
                "",
                terms.paging())
            .startingWith(query.text("prefix").orElse(""));
    return owners
        .tenant(call)
        .facets(search)
        .thenApply(page -> JsonReply.page(call.keep(page), AnswerJson::writeFacet));
  }

  private CompletionStage<Reply> taggers(Call call) {
    Terms terms = new Terms.InQuery(call.query());
    var search =
        new TaggerSearch(
            terms.criteria(),
            terms.scope(),
            terms.flag("everyEntity"),
            terms.order(),
            terms.flag("count"),
            terms.paging());
    return owners
        .tenant(call)
        .taggers(search)
        .thenApply(page -> JsonReply.page(call.keep(page), AnswerJson::writeId));
  }

  private CompletionStage<Reply> similar(Call call) {
    Query query = call.query();
    var question = new Similar(call.entity(), EntityTypes.of(query.texts("type")), query.limit());
    return owners
        .tenant(call)
        .similar(question)
        .thenApply(
            page -> JsonReply.items(page.items(), AnswerJson::writeSimilar).asOf(page.asOf()));
  }

  private CompletionStage<Reply> compare(Call call) {
    return owners
        .tenant(call)
        .compare(comparison(call.query()))
        .thenApply(overlap -> JsonReply.of(overlap, AnswerJson::writeOverlap).asOf(overlap.asOf()));
  }

  private CompletionStage<Reply> taggings(Call call) {
    Query query = call.query();
    Terms terms = new Terms.InQuery(query);
    var search =
        new TaggingSearch(
            query.word("by", TaggingSearch.Time.class).orElse(TaggingSearch.Time.APPLIED),
            terms.tags("tag"),
            terms.scope(),
            query.texts("status").stream()
                .map(word -> Words.parse(Status.class, "status", word))
                .collect(Collectors.toSet()),
            query.time("from").orElse(null),
            query.time("to").orElse(null),
            terms.order(),
            terms.flag("count"),
            terms.paging());
    return owners
        .tenant(call)
        .taggings(search)
        .thenApply(page -> JsonReply.page(call.keep(page), TaggingJson::write));
  }

  private static Compare comparison(Query query) {
    List<String> entities = query.texts("entity");
    List<String> taggers = query.texts("tagger");
    List<String> tags = query.texts("tag");
    if (entities.size() + taggers.size() + tags.size() == 2) {
      if (entities.size() == 2) {
        return Compare.entities(EntityRef.parse(entities.get(0)), EntityRef.parse(entities.get(1)));
      }
      if (taggers.size() == 2) {
        return Compare.taggers(taggers.get(0), taggers.get(1));
      }
      if (tags.size() == 2) {
        return Compare.tags(tags.get(0), tags.get(1));
      }
    }
    throw Code.INVALID_REQUEST.refusal(
        "a comparison is of two of a kind; give one of entity, tagger and tag twice");
  }
}
