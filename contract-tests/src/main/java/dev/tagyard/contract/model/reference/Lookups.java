package dev.tagyard.contract.model.reference;

import static java.util.Comparator.comparing;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.LookAlikes;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagging;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The model's answers about particular entities, the catalog and the settings. */
public final class Lookups {
  /** A custom tag and the system tag that it shadows have one name. */
  static final Comparator<Tag> BY_NAME = comparing(Tag::name).thenComparing(Tag::id);

  private static final Comparator<CountedTag> MOST_USED =
      comparing(it -> -Objects.requireNonNull(it.counts()).entities());

  private final ModelState model;

  Lookups(ModelState model) {
    this.model = model;
  }

  public EntityView entity(EntityRef entity) {
    List<Entity.HeldTag> held = new ArrayList<>();
    for (Tag tag : tags()) {
      long taggers = model.of(entity, tag.id()).stream().filter(Tagging::isActive).count();
      if (taggers > 0) {
        held.add(new Entity.HeldTag(TagBrief.of(tag), (int) taggers));
      }
    }
    Map<String, Object> state = model.states.get(entity);
    ModelState.Stamp stamp = model.stamps.get(entity);
    return new EntityView(
        entity,
        held,
        state == null ? null : States.text(state),
        stamp == null ? null : stamp.time());
  }

  /** A number that changes when the entity's version does. */
  public int revision(EntityRef entity) {
    ModelState.Stamp stamp = model.stamps.get(entity);
    return stamp == null ? 0 : stamp.number();
  }

  public CountedTag tag(String spelling) {
    Optional<Tag> tag = model.find(TagRef.parse(spelling));
    ModelState.refuseIf(tag.isEmpty(), Code.NOT_FOUND);
    return counted(tag.orElseThrow());
  }

  /** Every tag, by name. */
  public List<Tag> tags() {
    return model.tags.values().stream().sorted(BY_NAME).toList();
  }

  public Listing<CountedTag> tags(TagSearch search) {
    List<CountedTag> listed =
        new ArrayList<>(
            tags().stream()
                .map(this::counted)
                .filter(
                    it ->
                        isListed(it.tag(), search)
                            && new Terms(model).isAt(search.parent(), it.tag()))
                .toList());
    String typed = search.text();
    if (search.sort() == TagSearch.Sort.COUNT || typed != null) {
      listed.sort(MOST_USED);
    }
    if (typed != null) {
      listed.removeIf(it -> Typing.rank(typed, it.tag()) == Typing.NO_MATCH);
      listed.sort(comparing(it -> Typing.rank(typed, it.tag())));
    }
    return new Listing<>(listed, null);
  }

  /** The model's names differ by no punctuation but hyphens. */
  public Listing<LookAlikes> lookAlikes() {
    Map<String, List<CountedTag>> groups =
        tags().stream()
            .filter(tag -> !tag.archived())
            .map(this::counted)
            .collect(
                Collectors.groupingBy(
                    it -> it.tag().name().value().replace("-", ""),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return new Listing<>(
        groups.values().stream()
            .filter(group -> group.size() > 1)
            .sorted(
                comparing(
                    group ->
                        -group.stream()
                            .mapToLong(it -> Objects.requireNonNull(it.counts()).entities())
                            .sum()))
            .map(group -> new LookAlikes(group.stream().sorted(MOST_USED).toList()))
            .toList(),
        null);
  }

  /** By tag name, then key. */
  public List<NamedTagging> taggingsOf(EntityRef entity) {
    return model.on(entity, tagging -> true).stream()
        .map(it -> new NamedTagging(it, TagBrief.of(model.tag(it.tag()))))
        .sorted(comparing(it -> it.tag().name()))
        .toList();
  }

  /** Every tagging, by key. */
  public List<Tagging> taggings() {
    return List.copyOf(model.taggings.values());
  }

  public TenantPolicy policy() {
    return model.policy;
  }

  public List<Rule<String>> rules() {
    return model.rules.values().stream()
        .map(rule -> rule.map(id -> model.tag(id).name().value()))
        .toList();
  }

  CountedTag counted(Tag tag) {
    List<Tagging> active = model.where(it -> it.isActive() && it.tag().equals(tag.id()));
    long entities = active.stream().map(Tagging::entity).distinct().count();
    int pending =
        model.where(it -> it.status() == Status.PENDING && it.tag().equals(tag.id())).size();
    return new CountedTag(
        model.seen(tag), parentOf(tag), new TagCounts(entities, active.size()), pending, null);
  }

  @Nullable TagBrief parentOf(Tag tag) {
    return tag.parent() == null ? null : TagBrief.of(model.tag(tag.parent()));
  }

  private static boolean isListed(Tag tag, TagSearch search) {
    List<EntityType> types = tag.entityTypes().listed();
    return tag.names().stream().anyMatch(name -> name.value().startsWith(search.prefix()))
        && (search.entityType() == null || types.isEmpty() || types.contains(search.entityType()))
        && (search.group() == null || search.group().equalsIgnoreCase(tag.group()))
        && (search.kind() == null || search.kind() == tag.kind())
        && (search.includesArchived() || !tag.archived());
  }
}
