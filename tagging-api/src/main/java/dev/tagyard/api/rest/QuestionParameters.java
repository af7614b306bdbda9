package dev.tagyard.api.rest;

import static dev.tagyard.api.rest.FilterParameters.criteria;
import static dev.tagyard.api.rest.FilterParameters.filterAnd;
import static dev.tagyard.api.rest.FilterParameters.order;
import static dev.tagyard.api.rest.FilterParameters.scope;
import static dev.tagyard.api.rest.FilterParameters.tagNames;
import static dev.tagyard.api.rest.FilterParameters.writeFilter;
import static dev.tagyard.api.rest.FilterParameters.writeScope;

import dev.tagyard.api.json.Fields;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of each question. A constant lists the names that its reader accepts. */
public final class QuestionParameters {

  public static final List<String> ENTITIES =
      filterAnd("everyTagger", "sort", "order", "count", Expansion.PARAMETER);
  public static final List<String> FACETS =
      filterAnd("everyTagger", "by", "prefix", "parent", "roots", "from", "to");
  public static final List<String> TAGGERS = filterAnd("everyEntity", "sort", "order", "count");
  public static final List<String> TAGGINGS =
      List.of(
          "by", "from", "to", "order", "count", "tag", "type", "entity", "tagger", "status",
          "limit", "cursor");
  public static final List<String> SIMILAR = List.of("type", "limit");
  public static final List<String> COMPARE = List.of("entity", "tagger", "tag");
  public static final List<String> TAGS =
      List.of(
          "search",
          "prefix",
          "parent",
          "roots",
          "group",
          "entityType",
          "archived",
          "kind",
          "sort",
          "limit",
          "cursor");
  public static final List<String> JOBS = List.of("status", "limit", "cursor");

  private static final String[] SEARCH_BODY =
      Stream.concat(ENTITIES.stream(), Stream.of("among")).toArray(String[]::new);

  private static final Map<String, RankedEntity.By> ENTITY_SORTS =
      Map.of("taggedAt", RankedEntity.By.TAGGED_AT, "taggings", RankedEntity.By.TAGGINGS);

  /**
   * A search, and what its reply is to show.
   *
   * @param sort null for entity order
   */
  public record EntitySearch(
      Search search, RankedEntity.@Nullable By sort, Set<Expansion> expansions) {}

  private enum TaggerSort {
    TAGGINGS
  }

  private QuestionParameters() {}

  public static EntitySearch readEntities(Parameters given) {
    Search search = Search.everything().criteria(criteria(given)).scope(scope(given));
    search = given.flag("everyTagger") ? search.everyTagger() : search;
    search = search.order(order(given));
    search = given.flag("count") ? search.counted() : search;
    RankedEntity.By sort = given.text("sort").map(QuestionParameters::entitySort).orElse(null);
    Set<Expansion> expansions = Expansion.read(given);
    if (sort == RankedEntity.By.TAGGINGS && expansions.contains(Expansion.TAGGINGS)) {
      throw Code.INVALID_REQUEST.refusal(
          "sort=taggings and expand=taggings would both fill the field taggings; look the page's entities up for their taggings");
    }
    return new EntitySearch(search.paging(given.paging()), sort, expansions);
  }

  /** Reads the body of {@code POST search}, which can also name the candidates. */
  public static EntitySearch readSearchBody(Fields body) {
    EntitySearch read = readEntities(new BodyParameters(body.only(SEARCH_BODY)));
    return new EntitySearch(
        body.set(read.search(), "among", EntityJson.REFS, Search::among),
        read.sort(),
        read.expansions());
  }

  public static ParameterList write(Search search) {
    return writeFilter(search.criteria(), search.scope())
        .add("everyTagger", search.needsEveryTagger())
        .add("among", search.candidates())
        .add("order", search.order())
        .add("count", search.wantsTotal())
        .add(search.paging());
  }

  public static ParameterList write(Search search, RankedEntity.By by) {
    return write(search).add("sort", by == RankedEntity.By.TAGGED_AT ? "taggedAt" : "taggings");
  }

  public static FacetSearch readFacets(Parameters given) {
    FacetSearch search =
        FacetSearch.everything()
            .counting(given.word("by", FacetSearch.Unit.class).orElse(FacetSearch.Unit.ENTITIES))
            .criteria(criteria(given))
            .scope(scope(given))
            .paging(given.paging())
            .startingWith(given.text("prefix").orElse(""))
            .from(given.time("from").orElse(null))
            .to(given.time("to").orElse(null));
    search =
        wantsRoots(given)
            ? search.roots()
            : given.text("parent").map(search::childrenOf).orElse(search);
    return given.flag("everyTagger") ? search.everyTagger() : search;
  }

  public static ParameterList write(FacetSearch search) {
    return writeFilter(search.criteria(), search.scope())
        .add("everyTagger", search.needsEveryTagger())
        .add("by", search.unit())
        .add("parent", search.parent().value())
        .add("roots", isRoots(search.parent()))
        .add("from", search.applied().from())
        .add("to", search.applied().to())
        .add("prefix", search.prefix())
        .add(search.paging());
  }

  public static TaggerSearch readTaggers(Parameters given) {
    TaggerSearch search =
        TaggerSearch.everything()
            .criteria(criteria(given))
            .scope(scope(given))
            .order(order(given))
            .paging(given.paging());
    search = given.flag("everyEntity") ? search.everyEntity() : search;
    return given.flag("count") ? search.counted() : search;
  }

  public static ParameterList write(TaggerSearch search) {
    return writeFilter(search.criteria(), search.scope())
        .add("everyEntity", search.needsEveryEntity())
        .add("order", search.order())
        .add("count", search.wantsTotal())
        .add(search.paging());
  }

  /** Whether taggers are to be sorted by their taggings. */
  public static boolean ranksTaggers(Parameters given) {
    return given.word("sort", TaggerSort.class).isPresent();
  }

  public static ParameterList writeRanked(TaggerSearch search) {
    return write(search).add("sort", TaggerSort.TAGGINGS);
  }

  public static TaggingSearch readTaggings(Parameters given) {
    TaggingSearch search =
        TaggingSearch.orderedBy(
                given.word("by", TaggingSearch.Time.class).orElse(TaggingSearch.Time.APPLIED))
            .ofTag(tagNames(given, "tag").toArray(String[]::new))
            .scope(scope(given))
            .withStatus(given.words("status", Status.class).toArray(Status[]::new))
            .from(given.time("from").orElse(null))
            .to(given.time("to").orElse(null))
            .order(order(given))
            .paging(given.paging());
    return given.flag("count") ? search.counted() : search;
  }

  public static ParameterList write(TaggingSearch search) {
    return writeScope(search.scope())
        .add("by", search.time())
        .add("tag", search.tags())
        .add("status", search.statuses())
        .add("from", search.from())
        .add("to", search.to())
        .add("order", search.order())
        .add("count", search.wantsTotal())
        .add(search.paging());
  }

  public static Similar readSimilar(EntityRef entity, Parameters given) {
    return Similar.to(entity)
        .ofType(given.texts("type").toArray(String[]::new))
        .limit(given.limit());
  }

  public static ParameterList write(Similar question) {
    return new ParameterList()
        .add("type", question.types().listed())
        .add("limit", question.limit());
  }

  public static Compare readCompare(Parameters given) {
    List<String> entities = given.texts("entity");
    List<String> taggers = given.texts("tagger");
    List<String> tags = given.texts("tag");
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

  public static ParameterList write(Compare question) {
    if (question instanceof Compare.OfEntities pair) {
      return new ParameterList().add("entity", List.of(pair.first(), pair.second()));
    }
    if (question instanceof Compare.OfTaggers pair) {
      return new ParameterList().add("tagger", List.of(pair.first(), pair.second()));
    }
    var pair = (Compare.OfTags) question;
    return new ParameterList().add("tag", List.of(pair.first(), pair.second()));
  }

  public static TagSearch readTags(Parameters given) {
    TagSearch search = TagSearch.everything();
    search = given.text("entityType").map(search::allowedOn).orElse(search);
    search = given.word("kind", TagKind.class).map(search::ofKind).orElse(search);
    search = given.text("search").map(search::matching).orElse(search);
    search = given.text("group").map(search::inGroup).orElse(search);
    search =
        wantsRoots(given)
            ? search.roots()
            : given.text("parent").map(search::childrenOf).orElse(search);
    search = given.flag("archived") ? search.includingArchived() : search;
    search = given.word("sort", TagSearch.Sort.class).map(search::sortedBy).orElse(search);
    return search.paging(given.paging()).startingWith(given.text("prefix").orElse(""));
  }

  public static ParameterList write(TagSearch search) {
    return new ParameterList()
        .add("prefix", search.prefix())
        .add("search", search.text())
        .add("parent", search.parent().value())
        .add("roots", isRoots(search.parent()))
        .add("group", search.group())
        .add("entityType", search.entityType())
        .add("kind", search.kind())
        .add("archived", search.includesArchived())
        .add("sort", search.sort())
        .add(search.paging());
  }

  public static JobSearch readJobs(Parameters given) {
    return JobSearch.everything()
        .withStatus(given.words("status", Job.Status.class).toArray(Job.Status[]::new))
        .paging(given.paging());
  }

  public static ParameterList write(JobSearch search) {
    return new ParameterList().add("status", search.statuses()).add(search.paging());
  }

  private static RankedEntity.By entitySort(String word) {
    return Optional.ofNullable(ENTITY_SORTS.get(word))
        .orElseThrow(
            () ->
                Code.INVALID_REQUEST.refusal(
                    "sort cannot be %s; use one of: taggedAt, taggings", Text.quote(word)));
  }

  private static boolean wantsRoots(Parameters given) {
    if (given.flag("roots") && given.text("parent").isPresent()) {
      throw Code.INVALID_REQUEST.refusal("a root has no parent; give roots or parent, not both");
    }
    return given.flag("roots");
  }

  private static boolean isRoots(Field<TagRef> parent) {
    return parent.given() && parent.value() == null;
  }
}
