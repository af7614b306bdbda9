package dev.tagyard.app.api;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.app.http.Query;
import dev.tagyard.app.http.Route;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.tagging.Tagger;
import java.util.List;
import java.util.Optional;

/** The terms of a question, which come in a query string or in a body. */
interface Terms {
  Optional<String> text(String name);

  List<String> texts(String name);

  boolean flag(String name);

  List<EntityRef> entities();

  Paging paging();

  default Order order() {
    return text("order").map(word -> Words.parse(Order.class, "order", word)).orElse(Order.ASC);
  }

  /** The condition: {@code q}, {@code all}, {@code any}, {@code none} and {@code exact}. */
  default Criteria criteria() {
    return new Criteria(
        Condition.parse(text("q").orElse("")),
        tags("all"),
        tags("any"),
        tags("none"),
        flag("exact"));
  }

  /** Which taggings to keep: {@code type}, {@code tagger} and {@code entity}. */
  default Scope scope() {
    return new Scope(
        texts("type").stream().map(EntityType::of).toList(),
        texts("tagger").stream().map(Tagger::of).toList(),
        entities());
  }

  default List<TagRef> tags(String name) {
    List<String> spellings = texts(name);
    Limits.requireRequestWithin(Limits.NAMES_PER_CONDITION, spellings.size(), "names in " + name);
    return spellings.stream().map(TagRef::parse).toList();
  }

  /** Declares the parameters that {@link #criteria}, {@link #scope} and {@link #paging} read. */
  static Route.Draft declare(Route.Draft route) {
    return route.query("q", "all", "any", "none", "exact", "type", "tagger", "entity").paged();
  }

  /** A list is a repeated parameter. */
  record InQuery(Query query) implements Terms {
    @Override
    public Optional<String> text(String name) {
      return query.text(name);
    }

    @Override
    public List<String> texts(String name) {
      return query.texts(name);
    }

    @Override
    public boolean flag(String name) {
      return query.flag(name);
    }

    @Override
    public List<EntityRef> entities() {
      return texts("entity").stream().map(EntityRef::parse).toList();
    }

    @Override
    public Paging paging() {
      return query.paging();
    }
  }

  /** One value stands for a list of one, as it does in a query. */
  record InBody(Fields fields) implements Terms {
    @Override
    public Optional<String> text(String name) {
      return fields.optional(name, Shape.TEXT);
    }

    @Override
    public List<String> texts(String name) {
      return oneOrMore(name, Shape.ID);
    }

    @Override
    public boolean flag(String name) {
      return fields.optional(name, Shape.BOOLEAN).orElse(false);
    }

    @Override
    public List<EntityRef> entities() {
      return oneOrMore("entity", TaggingJson.ENTITY);
    }

    @Override
    public Paging paging() {
      return new Paging(
          fields.optional("limit", Shape.INT).orElse(Limits.DEFAULT_PAGE_ITEMS),
          text("cursor").orElse(null));
    }

    private <T> List<T> oneOrMore(String name, Shape<T> one) {
      Shape<List<T>> either =
          (path, value) ->
              value.isArray() ? one.list().read(path, value) : List.of(one.read(path, value));
      return fields.optional(name, either).orElse(List.of());
    }
  }
}
