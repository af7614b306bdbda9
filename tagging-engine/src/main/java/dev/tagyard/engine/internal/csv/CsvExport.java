package dev.tagyard.engine.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.internal.walk.EntityWalk;
import dev.tagyard.engine.internal.walk.StoredTenant;
import dev.tagyard.engine.internal.walk.VisibleTags;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes a tenant's taggings as a file that {@link Importer} reads back. */
public final class CsvExport {
  private static final Set<Column> COLUMNS = EnumSet.complementOf(EnumSet.of(Column.TENANT));

  private CsvExport() {}

  /** Leaves out the taggings that have expired by {@code now}, whether or not that is committed. */
  public static void write(StoredTenant tenant, Instant now, OutputStream bytes)
      throws IOException {
    tenant.requireWhole();
    Writer text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
    var rows = new RowWriter(text, ',');
    var tags = new VisibleTags(tenant);
    rows.write(COLUMNS.stream().map(Column::toString).toList());
    EntityWalk.run(
        tenant,
        stretches -> {
          List<Tagging> taggings =
              stretches.stream()
                  .flatMap(stretch -> stretch.taggings().stream())
                  .filter(tagging -> !hasExpired(tagging.schedule(), now))
                  .toList();
          Map<TagId, Tag> byId = tags.find(taggings.stream().map(Tagging::tag).toList());
          Set<TagName> shadowed = shadowedAmong(byId.values(), tenant);
          tenant.requireUnchanged();
          for (Tagging tagging : taggings) {
            rows.write(cells(tagging, spelling(requireNonNull(byId.get(tagging.tag())), shadowed)));
          }
        });
    tenant.requireUnchanged();
    text.flush();
  }

  private static boolean hasExpired(Schedule schedule, Instant now) {
    return schedule.onEnd() == OnEnd.REMOVE && schedule.statusAt(now) == Status.ENDED;
  }

  private static List<String> cells(Tagging tagging, String tag) {
    return List.of(
        tagging.entity().type().value(),
        tagging.entity().id(),
        tag,
        tagging.tagger().id(),
        tagging.appliedAt().toString(),
        Objects.toString(tagging.schedule().startsAt(), ""),
        Objects.toString(tagging.schedule().endsAt(), ""),
        Words.of(tagging.schedule().onEnd()),
        tagging.metadata().equals(JsonText.EMPTY) ? "" : tagging.metadata().text());
  }

  /** Names that lead to the tenant's own tags, among which are any that a system tag has too. */
  private static Set<TagName> shadowedAmong(Collection<Tag> tags, StoredTenant tenant) {
    List<TagName> names =
        tags.stream().filter(tag -> tag.kind() == TagKind.SYSTEM).map(Tag::name).toList();
    return names.isEmpty()
        ? Set.of()
        : tenant.tagsNamed(names).stream().flatMap(own -> own.names().stream()).collect(toSet());
  }

  /** The first of its label, name and id that leads to the tag. */
  private static String spelling(Tag tag, Set<TagName> shadowed) {
    if (tag.kind() == TagKind.SYSTEM && shadowed.contains(tag.name())) {
      return tag.id().value();
    }
    String name = tag.name().value();
    return TagName.normalize(tag.label()).equals(name) ? tag.label() : name;
  }
}
