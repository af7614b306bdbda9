package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.Field;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.Span;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a call says about a tag. Unlike a {@link TagEdit}, it can be read. */
public record TagFields(
    @Nullable String name,
    @Nullable String label,
    Field<String> color,
    @Nullable EntityTypes entityTypes,
    Field<String> group,
    Field<Span> activateAfter,
    Field<Span> activeFor,
    @Nullable OnEnd onEnd,
    @Nullable List<String> aliases,
    @Nullable Boolean archived,
    Field<String> parent) {

  /** The same, for the engine. */
  public TagEdit toEdit() {
    TagEdit edit = TagEdit.NONE;
    edit = name == null ? edit : edit.name(name);
    edit = label == null ? edit : edit.label(label);
    edit = color.given() ? edit.color(color.value()) : edit;
    edit = entityTypes == null ? edit : edit.entityTypes(entityTypes);
    edit = group.given() ? edit.group(group.value()) : edit;
    edit = activateAfter.given() ? edit.activateAfter(activateAfter.value()) : edit;
    edit = activeFor.given() ? edit.activeFor(activeFor.value()) : edit;
    edit = onEnd == null ? edit : edit.onEnd(onEnd);
    edit = parent.given() ? edit.parent(parent.value()) : edit;
    edit = aliases == null ? edit : edit.aliases(aliases);
    return archived == null ? edit : edit.archived(archived);
  }

  Tag writtenOver(Tag tag) {
    TagName newName = name == null ? tag.name() : TagName.of(name);
    Set<TagName> others =
        new TreeSet<>(aliases == null ? tag.aliases() : aliases.stream().map(TagName::of).toList());
    others.add(tag.name());
    others.remove(newName);
    ScheduleDefaults delays = tag.defaults();
    return new Tag(
        tag.id(),
        tag.kind(),
        newName,
        label == null ? tag.label() : label.strip(),
        tag.description(),
        color.or(tag.color()),
        entityTypes == null ? tag.entityTypes() : entityTypes,
        group.or(tag.group()),
        new ScheduleDefaults(
            activateAfter.or(delays.activateAfter()),
            activeFor.or(delays.activeFor()),
            onEnd == null ? delays.onEnd() : onEnd),
        List.copyOf(others),
        archived == null ? tag.status() : archived ? TagStatus.ARCHIVED : TagStatus.LIVE,
        null,
        tag.metadata(),
        tag.createdAt(),
        tag.parent());
  }
}
