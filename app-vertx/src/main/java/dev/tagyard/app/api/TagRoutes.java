package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.SYSTEM;
import static dev.tagyard.app.http.Route.TENANT;

import dev.tagyard.api.TagsApi;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.api.rest.MergeJson;
import dev.tagyard.api.rest.QuestionParameters;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.catalog.CountedTag;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.inject.Inject;

/** A tenant's catalog, and the system's. */
public final class TagRoutes implements Routes {
  private final Namespaces namespaces;

  @Inject
  TagRoutes(Namespaces namespaces) {
    this.namespaces = namespaces;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        listing(TENANT, this::own),
        Route.post(TENANT + "/tags", Role.TAGGER).to(call -> create(call, own(call))),
        Route.get(TENANT + "/tags/{tag}", Role.READER).to(call -> read(call, own(call))),
        Route.patch(TENANT + "/tags/{tag}", Role.WRITER).to(call -> update(call, own(call))),
        Route.delete(TENANT + "/tags/{tag}", Role.ADMIN).to(this::delete),
        Route.post(TENANT + "/tags/{tag}/merge", Role.ADMIN).to(this::merge),
        listing(SYSTEM, this::shared),
        Route.post(SYSTEM + "/tags", Role.ADMIN).to(call -> create(call, shared(call))),
        Route.get(SYSTEM + "/tags/{tag}", Role.READER).to(call -> read(call, shared(call))),
        Route.patch(SYSTEM + "/tags/{tag}", Role.ADMIN).to(call -> update(call, shared(call))));
  }

  private static Route listing(String owner, Function<Call, TagsApi> tags) {
    return Route.get(owner + "/tags", Role.READER)
        .query(QuestionParameters.TAGS)
        .to(call -> list(call, tags.apply(call)));
  }

  private TagsApi own(Call call) {
    return namespaces.tenant(call).tags();
  }

  private TagsApi shared(Call call) {
    return namespaces.system(call).tags();
  }

  private static CompletionStage<Reply> list(Call call, TagsApi tags) {

    return tags.list(QuestionParameters.readTags(call.query()))
        .thenApply(page -> JsonReply.page(call.charge(page), TagJson::write));
  }

  private static CompletionStage<Reply> create(Call call, TagsApi tags) {
    return call.body(TagJson::edit)
        .thenCompose(tags::create)
        .thenApply(
            created ->
                reply(created)
                    .status(201)
                    .header("Location", call.owner() + "/tags/" + created.tag().id()));
  }

  private static CompletionStage<Reply> read(Call call, TagsApi tags) {
    return tags.get(call.path("tag")).thenApply(TagRoutes::reply);
  }

  private static CompletionStage<Reply> update(Call call, TagsApi tags) {
    return call.body(TagJson::edit)
        .thenCompose(edit -> tags.update(call.path("tag"), edit, call.ifMatch()))
        .thenApply(TagRoutes::reply);
  }

  private CompletionStage<Reply> delete(Call call) {
    return own(call)
        .delete(call.path("tag"))
        .thenApply(job -> JsonReply.accepted(call.owner(), job));
  }

  private CompletionStage<Reply> merge(Call call) {
    TagsApi tags = own(call);
    return call.body(MergeJson::read)
        .thenCompose(into -> tags.merge(call.path("tag"), into))
        .thenApply(job -> JsonReply.accepted(call.owner(), job));
  }

  private static Reply reply(CountedTag tag) {
    return JsonReply.of(tag, TagJson::write).asOf(tag.asOf()).etag(tag.tag().version());
  }
}
