package dev.tagyard.contract.model.reference;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.Tagger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One tenant and the system. A refused call throws a {@link Refusal}, and changes nothing. Where a
 * call takes a {@link TagKind}, that says whose catalog or rules it is about.
 */
public final class Model {
  private final Function<TagName, TagId> ids;
  private ModelState model;
  private int reported;
  private @Nullable ModelUndo latestJob;

  /** Takes the id of each new tag from {@code ids}. */
  public Model(Instant start, Function<TagName, TagId> ids) {
    this.model = new ModelState(start);
    this.ids = ids;
  }

  public Instant now() {
    return model.now;
  }

  public void advance(Duration span) {
    new TimeAdvance(model).until(model.now.plus(span));
  }

  public CountedTag createTag(TagKind kind, TagFields fields) {
    return counted(kind, allOrNone(() -> catalog().create(kind, fields)));
  }

  public CountedTag updateTag(TagKind kind, String tag, TagFields fields) {
    Optional<String> left = model.find(TagRef.parse(tag)).map(Tag::group);
    CountedTag updated =
        counted(kind, allOrNone(() -> catalog().update(kind, TagRef.parse(tag), fields)));
    if ((left.isPresent() && !left.get().equalsIgnoreCase(updated.tag().group()))
        || !model.policy.singleValued().isEmpty()
        || model.hasQueries()) {
      work(ModelJobs::refresh);
    }
    return updated;
  }

  public void setPolicy(TenantPolicy policy) {
    boolean freesKeys = !policy.singleValued().containsAll(model.policy.singleValued());
    catalog().setPolicy(policy);
    if (freesKeys) {
      work(ModelJobs::refresh);
    }
  }

  public EntityView write(EntityRef entity, Operation operation, String caller) {
    return allOrNone(
        () -> {
          new ModelWrite(model, catalog(), entity, Actor.caller(caller)).run(operation);
          return lookups().entity(entity);
        });
  }

  /** Returns how many entities it processed, changed and was refused by. */
  public List<Long> bulk(Bulk bulk) {
    requireValid(bulk);
    ModelState before = model.copy();
    long changed = 0;
    long refused = 0;
    List<EntityRef> entities = questions().entities(bulk.filter()).items();
    for (EntityRef entity : entities) {
      int events = model.events.size();
      try {
        work(
            jobs -> new ModelWrite(model, catalog(), entity, ModelEvent.JOB).run(bulk.operation()));
        changed += model.events.size() > events ? 1 : 0;
      } catch (Refusal refusal) {
        refused++;
      }
    }
    latestJob = new ModelUndo(before, model.copy());
    return List.of((long) entities.size(), changed, refused);
  }

  private void requireValid(Bulk bulk) {
    if (bulk.operation() instanceof Apply apply) {
      ModelState.refuseIf(
          Times.reached(apply.schedule().endsAt().value(), model.now), Code.INVALID_SCHEDULE);
      ModelState trial = model.copy();
      var names = new Catalog(trial, name -> new TagId("tag_Y%025d".formatted(trial.tags.size())));
      new ModelWrite(trial, names, EntityRef.of("any", "any"), Actor.ANONYMOUS).resolve(apply);
    }
  }

  public void deleteTag(String tag) {
    undoable(jobs -> jobs.deleteTag(TagRef.parse(tag)));
  }

  public void merge(String tag, String into) {
    undoable(jobs -> jobs.merge(TagRef.parse(tag), TagRef.parse(into)));
  }

  public void removeTagger(String tagger) {
    undoable(jobs -> jobs.removeTagger(Tagger.of(tagger)));
  }

  /** Whether {@link #undoLatestJob} may be called. */
  public boolean canUndo() {
    return latestJob != null && latestJob.isModelled(model);
  }

  /** Undoes the latest bulk change, merge, deletion or tagger's removal, and returns its counts. */
  public List<Long> undoLatestJob() {
    ModelUndo undo = requireNonNull(latestJob);
    latestJob = null;
    return allOrNone(() -> undo.run(model));
  }

  public void saveRule(TagKind kind, Rule<String> rule) {
    work(jobs -> jobs.saveRule(kind, rule));
  }

  public void deleteRule(TagKind kind, String name) {
    work(jobs -> jobs.deleteRule(kind, name));
  }

  public Lookups lookups() {
    return new Lookups(model);
  }

  public Past past() {
    return new Past(model);
  }

  public Questions questions() {
    return new Questions(model);
  }

  /** What has happened since the last call of this. */
  public List<ModelEvent> takeEvents() {
    List<ModelEvent> news = List.copyOf(model.events.subList(reported, model.events.size()));
    reported = model.events.size();
    return news;
  }

  /** The rare cases that have come up so far. */
  public Set<RareCase> rareCases() {
    return Set.copyOf(model.rareCases);
  }

  private CountedTag counted(TagKind kind, Tag tag) {
    return kind == TagKind.SYSTEM
        ? new CountedTag(tag, lookups().parentOf(tag), null, 0, null)
        : lookups().counted(tag);
  }

  private Catalog catalog() {
    return new Catalog(model, ids);
  }

  private void undoable(Consumer<ModelJobs> job) {
    ModelState before = model.copy();
    work(job);
    latestJob = new ModelUndo(before, model.copy());
  }

  private void work(Consumer<ModelJobs> job) {
    allOrNone(
        () -> {
          job.accept(new ModelJobs(model, catalog()));
          return model;
        });
  }

  private <T> T allOrNone(Supplier<T> change) {
    ModelState before = model.copy();
    try {
      return change.get();
    } catch (Refusal refusal) {
      model = before;
      throw refusal;
    }
  }
}
