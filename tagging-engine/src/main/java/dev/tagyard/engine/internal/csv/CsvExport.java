package dev.tagyard.engine.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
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
          tenant.requireUnchanged();
          for (Tagging tagging : taggings) {
            rows.write(cells(tagging, requireNonNull(byId.get(tagging.tag()))));
          }
        });
    tenant.requireUnchanged();
    text.flush();
  }

  private static boolean hasExpired(Schedule schedule, Instant now) {
    return schedule.onEnd() == OnEnd.REMOVE && schedule.statusAt(now) == Status.ENDED;
  }

  private static List<String> cells(Tagging tagging, Tag tag) {
    return List.of(
        tagging.entity().type().value(),
        tagging.entity().id(),
        spelling(tag),
        tagging.tagger().id(),
        tagging.appliedAt().toString(),
        Objects.toString(tagging.schedule().startsAt(), ""),
        Objects.toString(tagging.schedule().endsAt(), ""),
        Words.of(tagging.schedule().onEnd()),
        tagging.metadata().equals(JsonText.EMPTY) ? "" : tagging.metadata().text());
  }

  /** The label, unless it has been changed so that it no longer names the tag. */
  private static String spelling(Tag tag) {
    String name = tag.name().value();
    return TagName.normalize(tag.label()).equals(name) ? tag.label() : name;
  }
}
