package dev.tagyard.sqlite;

import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Progress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * On seeded random tenants, a job followed by its undo leaves the taggings and tags as they were.
 */
class UndoPropertyTest {
  private static final List<String> TAGS = List.of("a", "b", "c", "d", "e", "f", "g", "h");
  private static final List<String> TAGGERS = List.of("ann", "bob", "cy");
  private static final int ENTITIES = 12;
  private static final int NEW_ENTITIES = 3;

  @AutoClose private final Sandbox sandbox = new SqliteFactory().newSandbox();
  @AutoClose private final Nodes nodes = new Nodes(sandbox);

  @Test
  void anyJobIsTakenBackWhole() {
    Map<Job.Kind, Long> changed = new HashMap<>();
    for (int seed = 0; seed < Integer.getInteger("tagyard.undoSeeds", 12); seed++) {
      var random = new Random(seed);
      Tenant tenant = nodes.first().tenant("seed-" + seed);
      fill(tenant, random);
      for (int round = 0; round < 5; round++) {
        List<NamedTagging> taggings = taggingsOf(tenant);
        List<CountedTag> tags = tagsOf(tenant);
        Job job = run(tenant, random, round);
        List<NamedTagging> between = taggingsOf(tenant);

        Job undo = awaitJob(tenant, tenant.undo(Undo.job(job.id())));

        String name = "seed " + seed + ", " + job.kind();
        assertThat(taggingsOf(tenant)).as(name).containsExactlyInAnyOrderElementsOf(taggings);
        assertThat(tagsOf(tenant)).as(name).isEqualTo(tags);
        assertThat(undo.skipped() + undo.refused()).as(name).isZero();
        changed.merge(job.kind(), undo.changed(), Long::sum);
        if (random.nextInt(3) == 0) {
          Job redo = awaitJob(tenant, tenant.undo(Undo.job(undo.id())));
          assertThat(taggingsOf(tenant))
              .as(name + ", redone")
              .containsExactlyInAnyOrderElementsOf(between);
          awaitJob(tenant, tenant.undo(Undo.job(redo.id())));
          assertThat(tagsOf(tenant)).as(name + ", undone again").isEqualTo(tags);
        }
      }
      assertThat(tenant.files().check(Progress.NONE).differences()).isEmpty();
    }
    assertThat(changed)
        .hasSize(5)
        .allSatisfy((kind, entities) -> assertThat(entities).isPositive());
  }

  /** Rules name only the tags from e on, so that the others can be retired. */
  private void fill(Tenant tenant, Random random) {
    for (int i = 0; i < TAGS.size(); i++) {
      String parent = i > 0 && random.nextBoolean() ? TAGS.get(random.nextInt(i)) : null;
      tenant
          .tags()
          .create(
              TagEdit.named(TAGS.get(i))
                  .parent(parent)
                  .group(random.nextInt(3) == 0 ? "one" : null))
          .join();
    }
    Stream.of(
            Rule.on("implies", Trigger.gained("e"), Action.apply("implied")).revert(true),
            Rule.on("chains", Trigger.gained("implied"), Action.apply("chained")).revert(true),
            Rule.on("marks", Trigger.gained("f"), Action.apply("marked")),
            Rule.on("clears", Trigger.gained("g"), Action.remove("h")),
            Rule.on("mourns", Trigger.lost("h"), Action.apply("missed")))
        .filter(rule -> random.nextBoolean())
        .forEach(rule -> awaitJob(tenant, tenant.rules().save(rule)));
    for (int day = 0; day < 3; day++) {
      IntStream.range(0, 30)
          .mapToObj(
              i ->
                  tenant.apply(EntityRef.of("deal", "d" + random.nextInt(ENTITIES)), apply(random)))
          .toList()
          .forEach(CompletableFuture::join);
      nodes.clock().advance(Duration.ofDays(1));
    }
    taggingsOf(tenant); // Settles what is due.
    // Joining a group later leaves entities with two of its tags.
    tenant.tags().update(oneOf(random, TAGS), TagEdit.NONE.group("one")).join();
  }

  private Job run(Tenant tenant, Random random, int round) {
    int retired = random.nextInt(4);
    Search filter = Search.where(oneOf(random, TAGS) + " OR " + oneOf(random, TAGS));
    return awaitJob(
        tenant,
        switch (round) {
          case 0 ->
              tenant.tags().merge(TAGS.get(retired), TAGS.get(retired + 1 + random.nextInt(4)));
          case 1 -> tenant.tags().delete(TAGS.get(retired));
          case 2 -> tenant.removeTagger(oneOf(random, TAGGERS));
          case 3 ->
              tenant.bulk(
                  random.nextBoolean()
                      ? Bulk.apply(filter, apply(random))
                      : Bulk.remove(filter, Remove.tags(oneOf(random, TAGS))));
          default -> tenant.job(importRows(tenant, random));
        });
  }

  private static String importRows(Tenant tenant, Random random) {
    var csv = new StringBuilder("entity_type,entity_id,tag,tagger,applied_at\n");
    for (int row = 0; row < 40; row++) {
      csv.append(
          "deal,d%d,%s,%s,2020-01-01\n"
              .formatted(
                  random.nextInt(ENTITIES + NEW_ENTITIES),
                  oneOf(random, TAGS),
                  oneOf(random, TAGGERS)));
    }
    try {
      return requireNonNull(
          tenant
              .files()
              .importCsv(
                  new ByteArrayInputStream(csv.toString().getBytes(UTF_8)), CsvImport.DEFAULTS)
              .job());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Apply apply(Random random) {
    Instant now = nodes.clock().instant();
    Apply apply =
        Apply.tags(oneOf(random, TAGS))
            .by(oneOf(random, TAGGERS))
            .metadata(JsonText.of("{\"k%d\":1}".formatted(random.nextInt(3))));
    return switch (random.nextInt(5)) {
      case 0 -> apply.startsAt(now.plus(Duration.ofHours(40))).endsAt(now.plus(Duration.ofDays(9)));
      case 1 -> apply.startsAt(now).endsAt(now.plus(Duration.ofHours(30))).onEnd(OnEnd.KEEP);
      default -> apply;
    };
  }

  private static List<NamedTagging> taggingsOf(Tenant tenant) {
    return IntStream.range(0, ENTITIES + NEW_ENTITIES)
        .mapToObj(
            number ->
                TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED)
                    .on(EntityRef.of("deal", "d" + number)))
        .flatMap(
            search ->
                Outcomes.eventually(() -> tenant.taggings(search), page -> page.asOf() == null)
                    .items()
                    .stream())
        .toList();
  }

  private static List<CountedTag> tagsOf(Tenant tenant) {
    return tenant.tags().list(TagSearch.everything()).join().items();
  }

  private static String oneOf(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
