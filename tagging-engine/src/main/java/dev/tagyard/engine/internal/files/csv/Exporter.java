package dev.tagyard.engine.internal.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.engine.internal.files.Streams;
import dev.tagyard.engine.internal.files.snapshot.SnapshotReader;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.files.snapshot.TenantSnapshot;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;

/** Writes a tenant's taggings as a file that {@link Importer} reads back. */
public final class Exporter {
  private static final int SPELLINGS_KEPT = 10_000;

  private Exporter() {}

  /** Leaves out the taggings that have expired by now, whether or not that is committed. */
  public static void write(
      StoreHandle store,
      Catalogs catalogs,
      StoredTenant tenant,
      CsvExport options,
      OutputStream bytes)
      throws IOException {
    try (TenantSnapshot snapshot = SnapshotReader.records(tenant);
        Reservation memory = store.memory().open(tenant.id(), MemoryBudget.Use.REQUESTS)) {
      Await.result(store.clock().sampled());
      Instant now = store.clock().now(snapshot.head());
      Stream<Tagging> taggings =
          new ExportFilter(snapshot, options.search(), now)
              .taggings(Await.result(catalogs.at(tenant.id(), snapshot.head())), memory);
      Function<TagId, String> spellings = spellings(snapshot, tenant.systemTags());
      Writer text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
      if (options.hasBom()) {
        text.write(ByteOrderMark.UTF_BOM);
      }
      var rows = new RowWriter(text, ',');
      rows.write(Header.EXPORTED);
      for (Tagging tagging : Streams.each(taggings)) {
        if (!hasExpired(tagging.schedule(), now)) {
          rows.write(cells(tagging, spellings.apply(tagging.tag())));
        }
      }
      text.flush();
    }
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

  /**
   * Writes each tag as its label, name or id: the first of them that an import would resolve to it.
   */
  private static Function<TagId, String> spellings(
      TenantSnapshot snapshot, Map<TagId, Tag> systemTags) {
    Map<TagName, TagId> unshadowed = new HashMap<>();
    systemTags.forEach((id, tag) -> unshadowed.put(tag.name(), id));
    snapshot.tags().all().forEach(own -> own.names().forEach(unshadowed::remove));
    LoadingCache<TagId, String> spellings =
        Caffeine.newBuilder()
            .maximumSize(SPELLINGS_KEPT)
            .build(
                id ->
                    Optional.ofNullable(systemTags.get(id))
                        .filter(tag -> id.equals(unshadowed.get(tag.name())))
                        .or(() -> snapshot.tags().get(id))
                        .map(Exporter::labelOrName)
                        .orElse(id.value()));
    return spellings::get;
  }

  private static String labelOrName(Tag tag) {
    String name = tag.name().value();
    return TagName.normalize(tag.label()).equals(name) ? tag.label() : name;
  }
}
